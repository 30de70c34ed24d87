package io.pinotext.broker.reduce;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pinot.common.CustomObject;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.spi.utils.ByteArray;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** A server's response seen with other columns and types. It copies no rows. */
final class AlignedResponse implements DataTable {
  private final DataTable response;
  private final DataSchema schema;
  private final int[] positions;
  private final @Nullable Cells[] replaced;
  private final Map<String, String> metadata;

  /**
   * @param positions where the response has each column
   * @param replaced what to read in place of each column, or null to read the response
   * @param inOrder false if the rows are no longer sorted
   */
  AlignedResponse(
      DataTable response,
      DataSchema schema,
      int[] positions,
      @Nullable Cells[] replaced,
      boolean inOrder) {
    this.response = response;
    this.schema = schema;
    this.positions = positions;
    this.replaced = replaced;
    if (inOrder) {
      metadata = response.getMetadata();
    } else {
      metadata = new HashMap<>(response.getMetadata());
      metadata.remove(MetadataKey.SORTED.getName());
    }
  }

  private static Object valueOf(Cells cells, int row) {
    return Objects.requireNonNull(cells.value(row));
  }

  private static <T> T[] elementsOf(Cells cells, int row, Class<T[]> type) {
    Object[] elements = cells.elements(row);
    return Arrays.copyOf(elements, elements.length, type);
  }

  @Override
  public DataSchema getDataSchema() {
    return schema;
  }

  @Override
  public int getNumberOfRows() {
    return response.getNumberOfRows();
  }

  @Override
  public int getInt(int row, int column) {
    Cells cells = replaced[column];
    return cells == null ? response.getInt(row, positions[column]) : (Integer) valueOf(cells, row);
  }

  @Override
  public long getLong(int row, int column) {
    Cells cells = replaced[column];
    return cells == null ? response.getLong(row, positions[column]) : cells.longValue(row);
  }

  @Override
  public float getFloat(int row, int column) {
    Cells cells = replaced[column];
    return cells == null ? response.getFloat(row, positions[column]) : (Float) valueOf(cells, row);
  }

  @Override
  public double getDouble(int row, int column) {
    Cells cells = replaced[column];
    return cells == null ? response.getDouble(row, positions[column]) : cells.doubleValue(row);
  }

  @Override
  public BigDecimal getBigDecimal(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getBigDecimal(row, positions[column])
        : (BigDecimal) valueOf(cells, row);
  }

  @Override
  public String getString(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getString(row, positions[column])
        : (String) valueOf(cells, row);
  }

  @Override
  public ByteArray getBytes(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getBytes(row, positions[column])
        : (ByteArray) valueOf(cells, row);
  }

  @Override
  public int[] getIntArray(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getIntArray(row, positions[column])
        : ArrayUtils.toPrimitive(elementsOf(cells, row, Integer[].class));
  }

  @Override
  public long[] getLongArray(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getLongArray(row, positions[column])
        : ArrayUtils.toPrimitive(elementsOf(cells, row, Long[].class));
  }

  @Override
  public float[] getFloatArray(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getFloatArray(row, positions[column])
        : ArrayUtils.toPrimitive(elementsOf(cells, row, Float[].class));
  }

  @Override
  public double[] getDoubleArray(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getDoubleArray(row, positions[column])
        : ArrayUtils.toPrimitive(elementsOf(cells, row, Double[].class));
  }

  @Override
  public String[] getStringArray(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getStringArray(row, positions[column])
        : elementsOf(cells, row, String[].class);
  }

  @Override
  @SuppressWarnings("unchecked")
  public @Nullable Map<String, Object> getMap(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getMap(row, positions[column])
        : (Map<String, Object>) cells.value(row);
  }

  @Override
  public @Nullable CustomObject getCustomObject(int row, int column) {
    Cells cells = replaced[column];
    return cells == null
        ? response.getCustomObject(row, positions[column])
        : (CustomObject) cells.value(row);
  }

  @Override
  public @Nullable RoaringBitmap getNullRowIds(int column) {
    Cells cells = replaced[column];
    return cells == null ? response.getNullRowIds(positions[column]) : cells.nulls();
  }

  @Override
  public Map<String, String> getMetadata() {
    return metadata;
  }

  @Override
  public Map<Integer, String> getExceptions() {
    return response.getExceptions();
  }

  @Override
  public void addException(int code, String message) {
    response.addException(code, message);
  }

  @Override
  public int getVersion() {
    return response.getVersion();
  }

  @Override
  public DataTable toMetadataOnlyDataTable() {
    return response.toMetadataOnlyDataTable();
  }

  @Override
  public DataTable toDataOnlyDataTable() {
    return new AlignedResponse(response.toDataOnlyDataTable(), schema, positions, replaced, true);
  }

  @Override
  public byte[] toBytes() {
    throw new UnsupportedOperationException("A response is aligned only to be reduced");
  }
}
