package io.pinotext.mc2pinot.schedule;

import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;

/** The second half of a shuffle. */
public interface GatherTask<R extends Serializable> extends Serializable {
  /**
   * @param blocks those routed to this task, each once, in the order of their keys
   */
  R run(TaskContext context, Iterator<Block> blocks) throws IOException;
}
