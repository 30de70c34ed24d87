package io.pinotext.sandbox;

import java.util.List;
import java.util.Map;

/** Queries through the broker. */
public final class BrokerClient {
  private final Rest rest;

  BrokerClient(Rest rest) {
    this.rest = rest;
  }

  public String url() {
    return rest.url();
  }

  public Reply get(String path) {
    return rest.get(path);
  }

  /** Runs a query. An error in it is part of the answer, not an exception. */
  public Answer query(String sql) {
    return new Answer(rest.send("POST", "/query/sql", Json.write(Map.of("sql", sql))).ok().json());
  }

  /** Waits for a complete answer with these rows. Integers of any width are equal. */
  public void awaitRows(String sql, List<? extends List<?>> expected) {
    List<List<Object>> rows = Json.rows(Json.parse(Json.write(expected)));
    Waiting.until(sql + " gives " + rows, () -> query(sql).rows(), rows::equals);
  }

  /** Waits for a complete answer with this one value. */
  public void awaitValue(String sql, Object expected) {
    awaitRows(sql, List.of(List.of(expected)));
  }
}
