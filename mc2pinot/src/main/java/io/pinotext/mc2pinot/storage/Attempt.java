package io.pinotext.mc2pinot.storage;

import com.google.common.base.Optional;
import com.google.common.io.ByteSource;
import com.google.common.io.Closer;
import java.io.Closeable;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.input.ProxyInputStream;

/**
 * One try at a request, which its caller can walk away from.
 *
 * <p>A thread that writes to a socket heeds neither a time-out nor an interrupt. So the request
 * runs on another thread, and the caller waits only for as long as bytes move. Once the caller has
 * left, the request's streams are closed to it.
 */
final class Attempt {
  /** A request. It moves data only through the streams that its attempt watches. */
  interface Request<T> {
    T run(Attempt attempt) throws Exception;
  }

  private final Closer streams = Closer.create();
  private volatile long lastMovement = System.nanoTime();
  private volatile boolean over;

  private Attempt() {}

  static <T> T run(Request<T> request, ExecutorService threads, Duration silence) throws Throwable {
    Attempt attempt = new Attempt();
    Future<T> result = threads.submit(() -> request.run(attempt));
    try {
      while (true) {
        long left = attempt.lastMovement + silence.toNanos() - System.nanoTime();
        if (left <= 0) {
          throw new TimeoutException("nothing moved for " + silence.toSeconds() + " s");
        }
        try {
          return result.get(left, TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
          continue;
        }
      }
    } catch (ExecutionException e) {
      throw e.getCause() == null ? e : e.getCause();
    } finally {
      attempt.end();
      result.cancel(true);
    }
  }

  /** Content whose streams are closed with the attempt, as not every SDK closes them. */
  ByteSource watch(ByteSource content) {
    return new ByteSource() {
      @Override
      public InputStream openStream() throws IOException {
        return new ProxyInputStream(open(content::openStream)) {
          @Override
          protected void beforeRead(int count) throws IOException {
            moved();
          }
        };
      }

      @Override
      public Optional<Long> sizeIfKnown() {
        return content.sizeIfKnown();
      }
    };
  }

  /** Opens a stream whose writes show that the attempt is alive. */
  OutputStream watch(Opener<? extends OutputStream> target) throws IOException {
    return new FilterOutputStream(open(target)) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        moved();
        out.write(bytes, offset, length);
      }
    };
  }

  interface Opener<T> {
    T open() throws IOException;
  }

  /** Opens a stream that is closed with the attempt. */
  synchronized <T extends Closeable> T open(Opener<T> opener) throws IOException {
    moved();
    return streams.register(opener.open());
  }

  private void moved() throws InterruptedIOException {
    if (over) {
      throw new InterruptedIOException("the attempt was given up");
    }
    lastMovement = System.nanoTime();
  }

  private synchronized void end() throws IOException {
    over = true;
    streams.close();
  }
}
