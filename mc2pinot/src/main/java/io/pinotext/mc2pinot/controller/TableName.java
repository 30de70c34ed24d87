package io.pinotext.mc2pinot.controller;

import java.io.Serializable;
import org.apache.pinot.spi.config.table.TableType;

/**
 * One physical table.
 *
 * @param raw without the type, but with the database if it is not the default one
 */
public record TableName(String raw, TableType type) implements Serializable {
  /** With the type, as in {@code orders_OFFLINE}. */
  @Override
  public String toString() {
    return raw + "_" + type;
  }
}
