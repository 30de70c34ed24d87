package io.pinotext.mc2pinot.plan;

import io.pinotext.mc2pinot.read.FileOutline;
import io.pinotext.mc2pinot.read.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Cuts files into groups of slices that hold about equally many rows. */
public final class Cutter {
  /** A cut moves this far, as a share of a group, to fall between files or row groups. */
  private static final double SLACK = 0.05;

  /** A JSON slice's last line runs past its end, seldom by more than this. */
  private static final int LINE_MARGIN = 64 << 10;

  /**
   * Slices in input order.
   *
   * @param share of the whole input
   */
  public record Group(List<Slice> slices, double share) implements Serializable {}

  private final double total;
  private final long count;
  private final List<Group> groups = new ArrayList<>();
  private List<Slice> slices = new ArrayList<>();
  private double groupStart;
  private double reached;
  private long cuts;

  private Cutter(double total, long count) {
    this.total = total;
    this.count = count;
  }

  /** Fewer groups come back if there are too few rows, or files that cannot be split. */
  public static List<Group> cut(List<FileOutline> files, int count) {
    Cutter cutter = new Cutter(files.stream().mapToDouble(Cutter::weight).sum(), count);
    for (FileOutline file : files) {
      double length = file.parts().stream().mapToLong(Slice::length).sum();
      for (Slice part : file.parts()) {
        cutter.add(file, part, weight(file) / length);
      }
    }
    cutter.endGroup();
    return cutter.groups;
  }

  private static double weight(FileOutline file) {
    return file.positionsAreBytes() ? file.footprint().storedBytes() : file.footprint().rows();
  }

  private void add(FileOutline file, Slice part, double density) {
    double partStart = reached;
    double weight = part.length() * density;
    double slack = file.splittable() ? SLACK * total / count : weight / 2;
    long from = part.from();
    while (cuts + 1 < count) {
      double into = total * (cuts + 1) / count - partStart;
      if (into > weight - slack && into > weight / 2) {
        break;
      }
      long to =
          into <= slack ? from : Math.min(part.to(), part.from() + Math.round(into / density));
      append(file, part, from, to, density);
      from = to;
      endGroup();
      cuts++;
    }
    append(file, part, from, part.to(), density);
  }

  private void append(FileOutline file, Slice part, long from, long to, double density) {
    if (to <= from) {
      return;
    }
    reached += (to - from) * density;
    boolean bytes = file.positionsAreBytes();
    long firstByte = bytes ? Math.max(0, from - 1) : part.firstByte();
    long endByte = bytes ? Math.min(part.endByte(), to + LINE_MARGIN) : part.endByte();
    Slice slice = new Slice(file.file(), from, to, firstByte, endByte);
    Slice last = slices.isEmpty() ? null : slices.get(slices.size() - 1);
    if (last != null && last.file().equals(slice.file()) && last.to() == from) {
      slices.remove(slices.size() - 1);
      firstByte = Math.min(last.firstByte(), firstByte);
      slice =
          new Slice(slice.file(), last.from(), to, firstByte, Math.max(last.endByte(), endByte));
    }
    slices.add(slice);
  }

  private void endGroup() {
    if (!slices.isEmpty()) {
      groups.add(new Group(List.copyOf(slices), (reached - groupStart) / total));
      slices = new ArrayList<>();
      groupStart = reached;
    }
  }
}
