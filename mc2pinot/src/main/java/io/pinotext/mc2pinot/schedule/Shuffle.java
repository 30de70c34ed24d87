package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;
import java.util.List;

/** Blocks that were scattered and wait to be gathered. Closing discards them. */
public interface Shuffle<S extends Serializable> extends AutoCloseable {
  /** What the scatter tasks returned. The gather tasks are planned from it. */
  List<S> results();

  /** Runs the tasks, each over the blocks routed to it. Called at most once. */
  <R extends Serializable> List<R> gather(List<? extends GatherTask<R>> tasks, Routing routing);

  @Override
  void close();
}
