package io.pinotext.mc2pinot.schedule;

import java.io.IOException;
import java.io.Serializable;

/** A unit of work that needs no other's output. */
public interface Task<R extends Serializable> extends Serializable {
  R run(TaskContext context) throws IOException;
}
