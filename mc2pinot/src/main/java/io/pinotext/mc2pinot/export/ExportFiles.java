package io.pinotext.mc2pinot.export;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.storage.Location;
import io.pinotext.mc2pinot.storage.Store;
import io.pinotext.mc2pinot.storage.StoredFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the data files of an export.
 *
 * <p>MaxCompute writes them either straight into the folder, or into {@code .odps/<instance>/} with
 * {@code .odps/.meta} naming the instances that committed. The others are what failed jobs left,
 * and would double rows. Empty files, and what Hadoop and Spark hide from their readers ({@code
 * _SUCCESS}, {@code _temporary/}, {@code .crc} files), are no data either.
 */
public final class ExportFiles {
  private static final String ODPS_FOLDER = ".odps";

  private ExportFiles() {}

  /** The file at a location, or the data files below it, in order of key. */
  public static List<StoredFile> list(Store store, Location export) {
    List<StoredFile> all = store.list(export);
    if (all.isEmpty()) {
      return store.stat(export).stream().filter(file -> file.size() > 0).toList();
    }
    Map<Location, Set<String>> committed = new HashMap<>();
    List<StoredFile> data = new ArrayList<>();
    for (StoredFile file : all) {
      List<String> path = Arrays.asList(export.relativize(file.location()).split("/"));
      if (file.size() == 0 || path.stream().anyMatch(ExportFiles::isHidden)) {
        continue;
      }
      int odps = path.indexOf(ODPS_FOLDER);
      if (odps >= 0 && odps + 1 < path.size()) {
        Location meta = export.resolve(String.join("/", path.subList(0, odps + 1)) + "/.meta");
        if (!committed
            .computeIfAbsent(meta, m -> instances(store, m))
            .contains(path.get(odps + 1))) {
          continue;
        }
      }
      data.add(file);
    }
    return data;
  }

  /** A partition's folder, such as {@code _day=1}, is data whatever it starts with. */
  private static boolean isHidden(String name) {
    return (name.startsWith(".") && !name.equals(ODPS_FOLDER))
        || (name.startsWith("_") && !name.contains("="));
  }

  private static Set<String> instances(Store store, Location meta) {
    JsonNode folders = store.read(meta).flatMap(ExportFiles::folders).orElse(null);
    if (folders == null) {
      throw BackfillException.data(
          meta + ", which tells the finished exports from failed ones, is missing or damaged.",
          "Export again, or give one instance's folder as the input.");
    }
    Set<String> names = new HashSet<>();
    folders.forEach(folder -> names.add(folder.asText().replace("/", "")));
    return names;
  }

  private static Optional<JsonNode> folders(byte[] meta) {
    try {
      return Optional.of(new ObjectMapper().readTree(meta).path("dirs")).filter(JsonNode::isArray);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
