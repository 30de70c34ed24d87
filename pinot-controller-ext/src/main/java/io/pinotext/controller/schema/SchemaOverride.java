package io.pinotext.controller.schema;

import org.apache.pinot.controller.helix.core.PinotHelixResourceManager;
import org.apache.pinot.spi.data.Schema;

/** Makes a POST that overrides a schema do what a PUT does: store it, then tell the servers. */
public final class SchemaOverride {
  private SchemaOverride() {}

  /** Returns false, having done nothing, if there is no schema to override. */
  public static boolean apply(PinotHelixResourceManager cluster, Schema schema, boolean force)
      throws Exception {
    if (cluster.getSchema(schema.getSchemaName()) == null) {
      return false;
    }
    cluster.updateSchema(schema, false, force);
    return true;
  }
}
