package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.schedule.Block;
import io.pinotext.mc2pinot.schedule.ScatterTask;
import io.pinotext.mc2pinot.schedule.Task;
import io.pinotext.mc2pinot.storage.RemoteCalls;
import java.io.Serializable;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/**
 * A scatter task's output as Spark wants it. The task pushes blocks and Spark pulls them, so the
 * task runs on a thread of its own, a few blocks ahead.
 */
final class ScatterOutput<R extends Serializable> implements Iterator<Emitted> {
  private static final int BLOCKS_AHEAD = 4;
  private static final Object FINISHED = new Object();

  private final BlockingQueue<Object> queue = new ArrayBlockingQueue<>(BLOCKS_AHEAD);
  private final FutureTask<Sealed<Outcome<R>>> attempt;
  private boolean ended;

  private ScatterOutput(ScatterTask<R> task, int slots) {
    Task<R> emitting = context -> task.run(context, this::emit);
    attempt = new FutureTask<>(() -> TaskAttempt.run(emitting, slots));
  }

  static <R extends Serializable> Iterator<Emitted> start(ScatterTask<R> task, int slots) {
    ScatterOutput<R> output = new ScatterOutput<>(task, slots);
    Thread producer = new Thread(output::produce, "mc2pinot-scatter");
    producer.setDaemon(true);
    TaskCompletionListener stop =
        any -> {
          output.attempt.cancel(true);
          // Makes room for a producer that has only its last word left to say.
          output.queue.clear();
        };
    TaskContext.get().addTaskCompletionListener(stop);
    producer.start();
    return output;
  }

  private void produce() {
    attempt.run();
    if (!attempt.isCancelled()) {
      try {
        queue.put(FINISHED);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void emit(Block block) {
    try {
      queue.put(new Emitted.Rows(new Address(0, block.key()), block.bytes()));
    } catch (InterruptedException e) {
      throw RemoteCalls.interrupted("hand rows to Spark");
    }
  }

  @Override
  public boolean hasNext() {
    return !ended;
  }

  @Override
  public Emitted next() {
    if (ended) {
      throw new NoSuchElementException();
    }
    try {
      if (queue.take() instanceof Emitted.Rows rows) {
        return rows;
      }
      ended = true;
      return new Emitted.End<>(attempt.get());
    } catch (InterruptedException e) {
      throw RemoteCalls.interrupted("hand rows to Spark");
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    }
  }
}
