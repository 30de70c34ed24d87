package io.pinotext.mc2pinot.schedule;

import java.io.IOException;
import java.io.Serializable;
import java.util.function.Consumer;

/** The first half of a shuffle: reads input and emits it as blocks. */
public interface ScatterTask<R extends Serializable> extends Serializable {
  R run(TaskContext context, Consumer<Block> blocks) throws IOException;
}
