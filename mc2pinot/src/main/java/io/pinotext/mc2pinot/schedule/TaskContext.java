package io.pinotext.mc2pinot.schedule;

import java.nio.file.Path;
import java.util.concurrent.Semaphore;

/**
 * What one attempt of a task gets from its scheduler.
 *
 * @param directory empty, on local disk, and deleted by the scheduler when the attempt ends
 * @param cores a task holds one permit while it computes and none while it downloads or stages, so
 *     a scheduler can overlap those by running more tasks than it has permits
 */
public record TaskContext(Path directory, Semaphore cores, Progress progress) {}
