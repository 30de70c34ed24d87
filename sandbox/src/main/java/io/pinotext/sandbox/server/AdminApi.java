package io.pinotext.sandbox.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.NameValuePair;
import org.apache.hc.core5.net.URIBuilder;
import org.apache.pinot.segment.local.data.manager.SegmentDataManager;
import org.apache.pinot.segment.local.data.manager.TableDataManager;
import org.apache.pinot.spi.utils.JsonUtils;
import org.jspecify.annotations.Nullable;

/** The read-only paths of Pinot's server admin API that controllers and tests call. */
final class AdminApi {
  private static final Pattern TABLE_PATH =
      Pattern.compile("/(?:tables?|controllerJob/reloadStatus)/([^/]+)(.*)");
  private static final Pattern SEGMENT_METADATA = Pattern.compile("/segments/(.+)/metadata");

  private final Tables tables;

  AdminApi(Tables tables) {
    this.tables = tables;
  }

  void listen(int port) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.setExecutor(Executors.newCachedThreadPool());
    server.createContext("/", this::respond);
    server.start();
  }

  private void respond(HttpExchange exchange) throws IOException {
    int status = 200;
    Object body;
    try {
      body = answer(exchange.getRequestURI());
    } catch (Exception e) {
      status = e instanceof NoSuchElementException ? 404 : 500;
      body = Map.of("code", status, "error", e.toString());
    }
    try (exchange) {
      byte[] json = JsonUtils.objectToString(body).getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, json.length);
      exchange.getResponseBody().write(json);
    }
  }

  private Object answer(URI uri) throws Exception {
    if (uri.getPath().startsWith("/health")) {
      return "OK";
    }
    if (uri.getPath().equals("/tables")) {
      return Map.of("tables", tables.getAllTables());
    }
    Matcher path = TABLE_PATH.matcher(uri.getPath());
    if (!path.matches()) {
      throw unknown(uri);
    }
    String table = path.group(1);
    TableDataManager manager = found(tables.getTableDataManager(table), table);
    Function<SegmentDataManager, Object> metadata =
        segment -> SegmentReport.metadata(segment, parameter(uri, "columns"));
    Matcher segment = SEGMENT_METADATA.matcher(path.group(2));
    if (segment.matches()) {
      String name = segment.group(1);
      return found(bySegment(table, List.of(name), metadata).get(name), name);
    }
    return switch (path.group(2)) {
      case "" -> reloadStatus(table, uri);
      case "/segments" ->
          Map.of("segments", tables.mapSegments(table, SegmentDataManager::getSegmentName));
      case "/segments/metadata" -> bySegment(table, parameter(uri, "segments"), metadata);
      case "/segments/crc" ->
          bySegment(table, List.of(), each -> each.getSegment().getSegmentMetadata().getCrc());
      case "/segments/needReload" ->
          Map.of("needReload", manager.needReloadSegments(), "instanceId", tables.getInstanceId());
      case "/segments/isStale" -> manager.getStaleSegments();
      case "/size" -> size(table);
      case "/consumingSegmentsInfo" ->
          tables.mapSegments(table, SegmentReport::consumption).stream()
              .flatMap(Optional::stream)
              .toList();
      default -> throw unknown(uri);
    };
  }

  private Object size(String table) {
    var sizes =
        tables.mapSegments(table, SegmentReport::size).stream().flatMap(Optional::stream).toList();
    long total = sizes.stream().mapToLong(size -> size.getDiskSizeInBytes()).sum();
    return Map.of("tableName", table, "diskSizeInBytes", total, "segments", sizes);
  }

  /** A segment counts as reloaded if it was loaded after the job began. */
  private Object reloadStatus(String table, URI uri) {
    long began = Long.parseLong(parameter(uri, "reloadJobTimestamp").get(0));
    List<String> named =
        parameter(uri, "segmentName").stream()
            .flatMap(Pattern.compile("\\|")::splitAsStream)
            .toList();
    Map<String, Long> loaded = bySegment(table, named, SegmentDataManager::getLoadTimeMs);
    return Map.of(
        "totalSegmentCount",
        named.isEmpty() ? loaded.size() : named.size(),
        "successCount",
        loaded.values().stream().filter(time -> time >= began).count());
  }

  /** Describes the named segments, or all if none is named. */
  private <T> Map<String, T> bySegment(
      String table, List<String> names, Function<SegmentDataManager, T> describe) {
    Map<String, T> result = new TreeMap<>();
    tables.forEachSegment(
        table,
        segment -> {
          if (names.isEmpty() || names.contains(segment.getSegmentName())) {
            result.put(segment.getSegmentName(), describe.apply(segment));
          }
        });
    return result;
  }

  private static List<String> parameter(URI uri, String name) {
    return new URIBuilder(uri)
        .getQueryParams().stream()
            .filter(pair -> pair.getName().equals(name))
            .map(NameValuePair::getValue)
            .toList();
  }

  private static <T> T found(@Nullable T value, String name) {
    if (value == null) {
      throw new NoSuchElementException("This server does not hold " + name);
    }
    return value;
  }

  private static NoSuchElementException unknown(URI uri) {
    return new NoSuchElementException(uri.getPath() + " needs --pinot-home");
  }
}
