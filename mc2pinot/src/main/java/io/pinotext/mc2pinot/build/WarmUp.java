package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.table.PinotClassScan;
import org.apache.commons.configuration2.PropertiesConfiguration;
import org.apache.pinot.segment.spi.loader.SegmentDirectoryLoaderRegistry;
import org.apache.pinot.segment.spi.memory.PinotDataBuffer;

/** Initializes, on a spare core, the slowest parts of Pinot that every build will need. */
public final class WarmUp {
  private WarmUp() {}

  /** Returns at once. It is worth calling before anything else that a process does. */
  public static void start() {
    Thread thread = new Thread(WarmUp::run, "mc2pinot-warm-up");
    thread.setDaemon(true);
    // Whatever fails here fails again in the build, which reports it.
    thread.setUncaughtExceptionHandler((failed, failure) -> {});
    thread.start();
  }

  private static void run() {
    PinotDataBuffer.getFactory();
    PinotClassScan.narrow();
    SegmentDirectoryLoaderRegistry.getDefaultSegmentDirectoryLoader();
    new PropertiesConfiguration().setProperty("warm", "up");
  }
}
