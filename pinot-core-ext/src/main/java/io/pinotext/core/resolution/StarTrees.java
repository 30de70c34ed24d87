package io.pinotext.core.resolution;

import io.pinotext.segment.resolution.ConvertedColumn;
import io.pinotext.segment.resolution.SegmentColumns;
import io.pinotext.segment.resolution.SegmentView;
import io.pinotext.segment.resolution.Segments;
import io.pinotext.spi.widening.Widening;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.pinot.common.request.context.ExpressionContext;
import org.apache.pinot.common.request.context.FilterContext;
import org.apache.pinot.common.request.context.predicate.Predicate;
import org.apache.pinot.core.query.aggregation.function.AggregationFunction;
import org.apache.pinot.core.query.request.context.QueryContext;
import org.apache.pinot.segment.local.startree.v2.store.StarTreeDataSource;
import org.apache.pinot.segment.spi.AggregationFunctionType;
import org.apache.pinot.segment.spi.IndexSegment;
import org.apache.pinot.segment.spi.datasource.DataSource;
import org.apache.pinot.segment.spi.index.reader.Dictionary;
import org.apache.pinot.segment.spi.index.startree.AggregationFunctionColumnPair;
import org.apache.pinot.segment.spi.index.startree.StarTree;
import org.apache.pinot.segment.spi.index.startree.StarTreeV2;
import org.apache.pinot.segment.spi.index.startree.StarTreeV2Metadata;
import org.apache.pinot.spi.data.FieldSpec.DataType;
import org.apache.pinot.spi.data.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a segment's star-trees, built over the old types, still answer a query. A tree
 * refers to its dimensions by dictionary id, and holds aggregates that are already computed.
 */
public final class StarTrees {
  /** These read each value as a double, which is the same in any numeric type. Sketches hash it. */
  private static final Set<AggregationFunctionType> ARITHMETIC =
      EnumSet.of(
          AggregationFunctionType.SUM,
          AggregationFunctionType.MIN,
          AggregationFunctionType.MAX,
          AggregationFunctionType.AVG,
          AggregationFunctionType.MINMAXRANGE,
          AggregationFunctionType.PERCENTILETDIGEST);

  private StarTrees() {}

  /** The segment in which to look for a star-tree: it has only those that still hold. */
  public static IndexSegment source(
      IndexSegment segment,
      QueryContext query,
      AggregationFunction<?, ?>[] functions,
      @Nullable FilterContext filter) {
    List<StarTreeV2> trees = segment.getStarTrees();
    Schema schema = query.getSchema();
    SegmentColumns columns = trees == null ? null : Segments.columnsOf(segment);
    if (trees == null || schema == null || columns == null || columns.agreesWith(schema)) {
      return segment;
    }
    if (!aggregatesHold(columns, schema, functions)
        || !dimensionsHold(columns, schema, query, filter)) {
      return SegmentView.of(segment, schema, null);
    }
    return SegmentView.of(
        segment,
        schema,
        trees.stream()
            .map(tree -> new ConvertedTree(tree, columns, schema))
            .collect(Collectors.toList()));
  }

  private static boolean aggregatesHold(
      SegmentColumns columns, Schema schema, AggregationFunction<?, ?>[] functions) {
    for (AggregationFunction<?, ?> function : functions) {
      for (String name : columnsOf(function.getInputExpressions())) {
        ConvertedColumn column = columns.converted(name, schema);
        if (column != null && !holds(function.getType(), column)) {
          return false;
        }
      }
    }
    return true;
  }

  private static boolean holds(AggregationFunctionType function, ConvertedColumn column) {
    if (function == AggregationFunctionType.COUNT) {
      return true;
    }
    Widening widening = column.change().widening();
    boolean sameShape =
        column.change().stored().isSingleValueField()
            == column.change().declared().isSingleValueField();
    if (widening == null || !sameShape || column.replacesDefault()) {
      return false;
    }
    return widening == Widening.SAME_VALUES
        || (ARITHMETIC.contains(AggregationFunctionColumnPair.getStoredType(function))
            && widening != Widening.NUMBER_TO_STRING
            && column.change().stored().getDataType() != DataType.FLOAT);
  }

  private static boolean dimensionsHold(
      SegmentColumns columns, Schema schema, QueryContext query, @Nullable FilterContext filter) {
    Set<String> dimensions = columnsOf(query.getGroupByExpressions());
    if (filter != null) {
      filter.getColumns(dimensions);
    }
    return dimensions.stream()
            .map(name -> columns.converted(name, schema))
            .allMatch(column -> column == null || column.keepsDictionaryIds())
        && (filter == null || !hasUnsortedRange(columns, schema, filter));
  }

  /**
   * A tree is searched by a list of ids, which Pinot has for a range only in a sorted dictionary.
   */
  private static boolean hasUnsortedRange(
      SegmentColumns columns, Schema schema, FilterContext filter) {
    List<FilterContext> children = filter.getChildren();
    if (children != null) {
      return children.stream().anyMatch(child -> hasUnsortedRange(columns, schema, child));
    }
    Predicate predicate = filter.getPredicate();
    String name =
        predicate != null && predicate.getType() == Predicate.Type.RANGE
            ? predicate.getLhs().getIdentifier()
            : null;
    ConvertedColumn column = name == null ? null : columns.converted(name, schema);
    Dictionary dictionary = column == null ? null : column.getDictionary();
    return dictionary != null && !dictionary.isSorted();
  }

  private static Set<String> columnsOf(@Nullable List<ExpressionContext> expressions) {
    Set<String> columns = new HashSet<>();
    if (expressions != null) {
      expressions.forEach(expression -> expression.getColumns(columns));
    }
    return columns;
  }

  /** A star-tree whose dimensions have the dictionaries of the converted columns. */
  private static final class ConvertedTree implements StarTreeV2 {
    private final StarTreeV2 stored;
    private final SegmentColumns columns;
    private final Schema schema;

    ConvertedTree(StarTreeV2 stored, SegmentColumns columns, Schema schema) {
      this.stored = stored;
      this.columns = columns;
      this.schema = schema;
    }

    @Override
    public StarTree getStarTree() {
      return stored.getStarTree();
    }

    @Override
    public StarTreeV2Metadata getMetadata() {
      return stored.getMetadata();
    }

    @Override
    public DataSource getDataSource(String name) {
      DataSource source = stored.getDataSource(name);
      ConvertedColumn column = columns.converted(name, schema);
      return column == null
          ? source
          : new StarTreeDataSource(
              column.change().declared(),
              getMetadata().getNumDocs(),
              source.getForwardIndex(),
              column.getDictionary());
    }

    @Override
    public void close() {}
  }
}
