package io.pinotext.mc2pinot.build;

import io.pinotext.mc2pinot.schedule.Capacity;
import io.pinotext.mc2pinot.schedule.GatherTask;
import io.pinotext.mc2pinot.schedule.Routing;
import io.pinotext.mc2pinot.schedule.ScatterTask;
import io.pinotext.mc2pinot.schedule.Scheduler;
import io.pinotext.mc2pinot.schedule.Shuffle;
import io.pinotext.mc2pinot.schedule.Task;
import java.io.Serializable;
import java.util.List;
import org.apache.commons.lang3.SerializationUtils;

/** Serializes every task and result on its way, as a cluster does. */
record ShippingScheduler(Scheduler local) implements Scheduler {
  @Override
  public Capacity capacity() {
    return local.capacity();
  }

  @Override
  public <R extends Serializable> List<R> run(List<? extends Task<R>> tasks) {
    return ship(local.run(ship(tasks)));
  }

  @Override
  public <S extends Serializable> Shuffle<S> scatter(List<? extends ScatterTask<S>> tasks) {
    Shuffle<S> shuffle = local.scatter(ship(tasks));
    return new Shuffle<>() {
      @Override
      public List<S> results() {
        return ship(shuffle.results());
      }

      @Override
      public <R extends Serializable> List<R> gather(
          List<? extends GatherTask<R>> gathers, Routing routing) {
        return ship(shuffle.gather(ship(gathers), SerializationUtils.roundtrip(routing)));
      }

      @Override
      public void close() {
        shuffle.close();
      }
    };
  }

  private static <T extends Serializable> List<T> ship(List<T> items) {
    return items.stream().map(SerializationUtils::roundtrip).toList();
  }
}
