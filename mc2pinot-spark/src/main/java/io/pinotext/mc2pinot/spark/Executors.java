package io.pinotext.mc2pinot.spark;

import io.pinotext.mc2pinot.schedule.Capacity;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * What the executors have to offer.
 *
 * @param each the capacity of one
 * @param count how many there are, or will be
 */
record Executors(Capacity each, int count) {
  static final String SPARKS_SHARE = "spark.memory.fraction";

  /** For Spark's own classes, buffers and threads, besides the share that it manages. */
  private static final long SPARKS_OVERHEAD = 64L << 20;

  /** Waits for the first executor, and asks it. */
  static Executors measure(JavaSparkContext spark) {
    long[] machine =
        SparkJobs.collect(
                spark
                    .parallelize(List.of(0), 1)
                    .map(
                        any ->
                            new long[] {
                              Runtime.getRuntime().availableProcessors(),
                              Runtime.getRuntime().maxMemory()
                            }))
            .get(0);
    SparkConf conf = spark.getConf();
    int coresPerTask = conf.getInt("spark.task.cpus", 1);
    int cores = cores(spark, (int) machine[0]);
    long heap = (long) (machine[1] * (1 - conf.getDouble(SPARKS_SHARE, 0))) - SPARKS_OVERHEAD;
    int count =
        Math.max(spark.defaultParallelism() / cores, conf.getInt("spark.executor.instances", 1));
    return new Executors(
        Capacity.ofJvm(Math.max(1, cores / coresPerTask), heap), Math.max(1, count));
  }

  /** Unless told, an executor takes one core on YARN and Kubernetes, and elsewhere all. */
  private static int cores(JavaSparkContext spark, int processors) {
    if (spark.isLocal()) {
      return spark.defaultParallelism();
    }
    boolean oneCore = spark.master().equals("yarn") || spark.master().startsWith("k8s");
    return spark.getConf().getInt("spark.executor.cores", oneCore ? 1 : processors);
  }

  Capacity together() {
    return new Capacity(each.slots() * count, each.heapPerSlot());
  }
}
