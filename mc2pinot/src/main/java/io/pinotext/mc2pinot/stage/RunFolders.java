package io.pinotext.mc2pinot.stage;

import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The folder of one table and key in a store, in which each run has a folder of its own. */
public record RunFolders(Store store, Location parent) {
  public static RunFolders ofSegments(SharedStore store, SegmentNames names) {
    return new RunFolders(
        store.get(), store.root().resolve(names.table() + "/segments_" + names.key()));
  }

  public static RunFolders ofExports(SharedStore store, SegmentNames names) {
    return new RunFolders(
        store.get(), store.root().resolve(names.table() + "/export_" + names.key()));
  }

  public Location of(RunId run) {
    return parent.resolve(run.text());
  }

  /** The files of every run on the same table as this one, oldest run first. */
  public NavigableMap<RunId, List<Location>> list(RunId sibling) {
    NavigableMap<RunId, List<Location>> runs = new TreeMap<>();
    for (StoredFile file : store.list(parent)) {
      String[] path = parent.relativize(file.location()).split("/", 2);
      if (path.length == 2 && sibling.isSibling(path[0])) {
        runs.computeIfAbsent(new RunId(path[0]), run -> new ArrayList<>()).add(file.location());
      }
    }
    return runs;
  }

  /** A file about the key as a whole, which outlives the runs. */
  public Location note(String name, RunId sibling) {
    return parent.resolve(name + "-" + sibling.tag() + ".json");
  }
}
