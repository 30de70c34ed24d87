package io.pinotext.broker.reduce;

import io.pinotext.broker.schema.TableSchemas;
import io.pinotext.spi.widening.TypeChange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.pinot.common.datatable.DataTable;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.utils.DataSchema;
import org.apache.pinot.common.utils.DataSchema.ColumnDataType;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.spi.data.DimensionFieldSpec;
import org.apache.pinot.spi.data.FieldSpec;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Brings one query's responses to the table's columns and types, so that Pinot's own reducers can
 * merge them. No response is the model for the others, so their order does not matter.
 */
final class Alignment {
  private final QueryContext query;
  private final @Nullable Schema schema;
  private final Drift drift;
  private final Layout layout;
  private final TrimCheck trim;
  private final List<Part> parts = new ArrayList<>();
  private final String[] names;
  private final ColumnDataType[] types;
  private final Set<String> resolved = new TreeSet<>();

  /** One response, and what is to be read in place of its columns. */
  private static final class Part {
    final DataTable response;
    final int[] positions;
    final @Nullable Cells[] replaced;
    final Map<String, ConvertedCells> converted = new TreeMap<>();

    Part(DataTable response, int[] positions) {
      this.response = response;
      this.positions = positions;
      replaced = new Cells[positions.length];
    }

    boolean isAligned() {
      return Arrays.stream(replaced).allMatch(Objects::isNull)
          && Arrays.equals(
              positions, IntStream.range(0, response.getDataSchema().size()).toArray());
    }

    @Nullable ColumnDataType typeAt(int column) {
      int position = positions[column];
      return position == Layout.ABSENT
          ? null
          : response.getDataSchema().getColumnDataType(position);
    }
  }

  /** Takes the responses that have rows. With no schema, the widest type among them wins. */
  Alignment(QueryContext query, @Nullable Schema schema, Drift drift, List<DataTable> responses)
      throws Unmergeable {
    this.query = query;
    this.schema = schema;
    this.drift = drift;
    layout = new Layout(query, schema, responses);
    trim = new TrimCheck(query, layout);
    names = new String[layout.size()];
    types = new ColumnDataType[layout.size()];
    for (DataTable response : responses) {
      parts.add(new Part(response, layout.positionsIn(response)));
    }
  }

  /** The responses, in the order given, all with the same columns and types. */
  List<DataTable> align() throws Unmergeable {
    int keys = layout.expressions().size();
    for (int i = 0; i < keys; i++) {
      alignExpression(i, layout.expressions().get(i));
    }
    for (int i = keys; i < layout.size(); i++) {
      alignAggregation(i, i - keys);
    }
    ServerWorkCheck.check(query, layout, drift);
    List<DataTable> aligned = new ArrayList<>();
    TreeSet<String> causes = new TreeSet<>();
    for (Part part : parts) {
      boolean inOrder = false;
      try {
        inOrder = trim.check(part.response, part.converted);
      } catch (Unmergeable e) {
        causes.add(e.reason());
      }
      // Reducers write aliases and final types into the schema that they are given.
      DataSchema own = new DataSchema(names.clone(), types.clone());
      aligned.add(
          part.isAligned()
              ? part.response
              : new AlignedResponse(part.response, own, part.positions, part.replaced, inOrder));
    }
    // Of several causes, the same one is named whichever response came first.
    if (!causes.isEmpty()) {
      throw new Unmergeable(causes.first());
    }
    return aligned;
  }

  /** The columns that {@link #align} converted or filled in. */
  Set<String> resolvedColumns() {
    return resolved;
  }

  private void alignExpression(int index, ExpressionContext expression) throws Unmergeable {
    String column = expression.getIdentifier();
    if (column == null) {
      requireOneType(index, expression.toString());
      return;
    }
    names[index] = column;
    drift.sawInRows(column);
    if (!layout.isSelection() && query.isNullHandlingEnabled() && isMultiValue(column)) {
      // Pinot ignores nulls where it groups by lists, and a key does not show if it was in one.
      throw new Unmergeable(
          "nulls are grouped differently where column " + column + " is still single-value");
    }
    FieldSpec declared = declared(column, typesAt(index), layout.isSelection());
    types[index] = responseTypeOf(declared);
    for (Part part : parts) {
      ColumnDataType type = part.typeAt(index);
      if (type == null) {
        part.replaced[index] = fill(part, declared);
      } else if (type != types[index]) {
        part.replaced[index] = convert(part, index, conversion(type, declared));
      }
    }
  }

  private boolean isMultiValue(String column) {
    FieldSpec declared = schema == null ? null : schema.getFieldSpecFor(column);
    return declared != null && !declared.isSingleValueField();
  }

  private Cells fill(Part part, FieldSpec declared) throws Unmergeable {
    if (schema == null) {
      throw new Unmergeable(
          "one lacks column "
              + declared.getName()
              + ", and the broker has no schema to fill it from");
    }
    resolved.add(declared.getName());
    return new DefaultCells(
        declared, part.response.getNumberOfRows(), TableSchemas.keepsNulls(schema, declared));
  }

  private Cells convert(Part part, int index, Conversion conversion) throws Unmergeable {
    ConvertedCells cells = new ConvertedCells(part.response, part.positions[index], conversion);
    if (conversion.isPartial() && cells.holds(conversion::hasNoForm)) {
      throw new Unmergeable("an infinity or NaN in " + conversion + " has no form in the new type");
    }
    part.converted.put(conversion.column(), cells);
    drift.sawAllValues(
        conversion.column(),
        () ->
            trim.mayBeTrimmed(part.response)
                || cells.holds(value -> value.equals(conversion.marker())));
    return cells;
  }

  private void alignAggregation(int index, int aggregation) throws Unmergeable {
    AggregationFunction<?, ?> function = layout.aggregations().get(aggregation);
    String name = function.getResultColumnName();
    requireOneType(index, name);
    if (!ServerWorkCheck.keepsValues(query, function)) {
      return;
    }
    Set<StateForm> forms = EnumSet.noneOf(StateForm.class);
    for (Part part : parts) {
      forms.addAll(StateCells.formsIn(part.response, index, Integer.MAX_VALUE));
    }
    String column = function.getInputExpressions().get(0).getIdentifier();
    if (column == null && forms.size() > 1) {
      throw new Unmergeable("servers computed " + name + " over values of different types");
    }
    if (column == null || forms.isEmpty()) {
      return;
    }
    Map<StateForm, StateConversion> conversions = conversionsOf(forms, column, function);
    if (conversions.isEmpty()) {
      return;
    }
    for (Part part : parts) {
      StateCells cells = new StateCells(part.response, index, conversions);
      if (conversions.values().stream().anyMatch(StateConversion::isPartial)
          && cells.holds(StateConversion::holdsFormless)) {
        throw new Unmergeable(name + " cannot hold a value of column " + column + " exactly");
      }
      part.replaced[index] = cells;
      if (ServerWorkCheck.filterOf(query, aggregation) == null) {
        drift.sawAllValues(
            column,
            () -> trim.mayBeTrimmed(part.response) || cells.holds(StateConversion::holdsMissing));
      }
    }
  }

  private Map<StateForm, StateConversion> conversionsOf(
      Set<StateForm> forms, String column, AggregationFunction<?, ?> function) throws Unmergeable {
    Map<StateForm, ColumnDataType> valueTypes = new EnumMap<>(StateForm.class);
    forms.forEach(form -> valueTypes.put(form, ColumnDataType.fromDataTypeSV(form.valueType())));
    FieldSpec declared = declared(column, valueTypes.values(), false);
    // DISTINCTSUM and DISTINCTAVG share DISTINCTCOUNT's sets, but fail on text.
    boolean takesText = function.getType().name().contains("COUNT");
    boolean decimal = declared.getDataType() == DataType.BIG_DECIMAL;
    DataType standIn = takesText ? DataType.STRING : DataType.DOUBLE;
    Map<StateForm, StateConversion> conversions = new EnumMap<>(StateForm.class);
    for (Map.Entry<StateForm, ColumnDataType> held : valueTypes.entrySet()) {
      StateForm form = held.getKey();
      StateForm target = form.holding(decimal ? standIn : declared.getDataType());
      // Doubles may be decimals' stand-ins, which convert to themselves, or an old column's own.
      if (target != form || (decimal && !takesText)) {
        Conversion conversion = conversion(held.getValue(), declared);
        if (target == null || (target == StateForm.STRING_SET && !takesText)) {
          throw new Unmergeable(
              function.getResultColumnName() + " does not take the new type of " + conversion);
        }
        conversions.put(form, new StateConversion(form, target, conversion));
      }
    }
    return conversions;
  }

  private void requireOneType(int index, String name) throws Unmergeable {
    Set<ColumnDataType> shown = typesAt(index);
    if (shown.size() != 1) {
      throw new Unmergeable("servers computed " + name + " in different types, " + shown);
    }
    names[index] = name;
    types[index] = shown.iterator().next();
  }

  private Set<ColumnDataType> typesAt(int index) {
    Set<ColumnDataType> shown = EnumSet.noneOf(ColumnDataType.class);
    for (Part part : parts) {
      ColumnDataType type = part.typeAt(index);
      if (type != null) {
        shown.add(type);
      }
    }
    return shown;
  }

  /** The column as responses should hold it: whole, or else a value at a time. */
  private FieldSpec declared(String column, Collection<ColumnDataType> shown, boolean whole)
      throws Unmergeable {
    FieldSpec declared = schema == null ? null : schema.getFieldSpecFor(column);
    if (declared == null) {
      return widest(column, shown);
    }
    return whole || declared.isSingleValueField()
        ? declared
        : new DimensionFieldSpec(
            column, declared.getDataType(), true, declared.getDefaultNullValue());
  }

  private static FieldSpec widest(String column, Collection<ColumnDataType> shown)
      throws Unmergeable {
    boolean singleValue = shown.stream().noneMatch(ColumnDataType::isArray);
    FieldSpec widest = null;
    for (ColumnDataType type : shown) {
      FieldSpec candidate =
          new DimensionFieldSpec(column, Differences.dataTypeOf(type), singleValue);
      if (shown.stream().allMatch(other -> changeOf(other, candidate).isCompatible())) {
        widest = candidate;
      }
    }
    if (widest == null) {
      throw new Unmergeable(
          "column " + column + " comes as " + shown + ", and none of these widens all the others");
    }
    return widest;
  }

  private static ColumnDataType responseTypeOf(FieldSpec declared) throws Unmergeable {
    DataType type = declared.getDataType();
    if (!declared.isSingleValueField()
        && (type == DataType.BIG_DECIMAL || type == DataType.BYTES)) {
      throw new Unmergeable(
          "a response cannot hold column "
              + declared.getName()
              + " as "
              + TypeChange.typeOf(declared));
    }
    return ColumnDataType.fromDataType(type, declared.isSingleValueField());
  }

  private Conversion conversion(ColumnDataType from, FieldSpec declared) throws Unmergeable {
    Conversion conversion = changeOf(from, declared);
    if (!conversion.isCompatible()) {
      throw new Unmergeable("the change of " + conversion + " is not a widening");
    }
    drift.saw(conversion);
    resolved.add(conversion.column());
    return conversion;
  }

  private static Conversion changeOf(ColumnDataType from, FieldSpec declared) {
    return new Conversion(Differences.dataTypeOf(from), !from.isArray(), declared);
  }
}
