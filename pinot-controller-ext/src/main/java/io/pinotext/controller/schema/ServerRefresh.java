package io.pinotext.controller.schema;

import java.util.List;
import java.util.Objects;
import org.apache.pinot.common.messages.TableConfigSchemaRefreshMessage;
import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.controller.helix.core.util.MessagingServiceUtils;
import org.apache.pinot.spi.config.table.TableConfig;
import org.apache.pinot.spi.config.table.ingestion.IngestionConfig;
import org.apache.pinot.spi.config.table.ingestion.TransformConfig;
import org.apache.pinot.spi.data.Schema;

/** Tells servers of the changes that decide answers and that Pinot does not tell them of. */
public final class ServerRefresh {
  private ServerRefresh() {}

  /**
   * Does for a POST what a PUT does: stores the schema, then tells the servers. Returns false,
   * having done nothing, if there is no schema to override.
   */
  public static boolean overrideSchema(
      PinotHelixResourceManager cluster, Schema schema, boolean force) throws Exception {
    if (cluster.getSchema(schema.getSchemaName()) == null) {
      return false;
    }
    cluster.updateSchema(schema, false, force);
    return true;
  }

  /** Whether the config changes how a column that old segments lack is to be read. */
  public static boolean isNeededFor(PinotHelixResourceManager cluster, TableConfig proposed) {
    TableConfig current = cluster.getTableConfig(proposed.getTableName());
    return current != null
        && (!current.getIndexingConfig().equals(proposed.getIndexingConfig())
            || !Objects.equals(current.getFieldConfigList(), proposed.getFieldConfigList())
            || !transformsOf(current).equals(transformsOf(proposed)));
  }

  private static List<TransformConfig> transformsOf(TableConfig table) {
    IngestionConfig ingestion = table.getIngestionConfig();
    return Objects.requireNonNullElse(
        ingestion == null ? null : ingestion.getTransformConfigs(), List.of());
  }

  public static void send(PinotHelixResourceManager cluster, TableConfig table) {
    MessagingServiceUtils.send(
        cluster.getHelixZkManager().getMessagingService(),
        new TableConfigSchemaRefreshMessage(table.getTableName()),
        table.getTableName());
  }
}
