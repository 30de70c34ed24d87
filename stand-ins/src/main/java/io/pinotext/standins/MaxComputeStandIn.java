package io.pinotext.standins;

import static io.pinotext.standins.Xml.element;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One MaxCompute project, which runs UNLOAD and nothing else. DuckDB runs the query and writes the
 * export into the folder of an {@link OssStandIn}, with column names in lower case.
 */
public final class MaxComputeStandIn extends StandIn {
  private static final String PROJECT = "stand_in";
  private static final String API = "/api";
  private static final Pattern PATH =
      Pattern.compile(API + "/projects/([^/]+)(/instances(?:/([^/]+))?)?");
  private static final Pattern AUTHORIZATION = Pattern.compile("ODPS ([^:/]+)(?:/([^:]+))?:(.+)");

  /** How far an instance has come, in the words of its task's status. */
  public enum Status {
    RUNNING,
    SUCCESS,
    FAILED,
    CANCELLED
  }

  /** A job as it stands. {@code result} is its error, if it failed. */
  public record Instance(
      String id, String sql, Map<String, String> hints, Status status, String result) {}

  private final Warehouse warehouse;
  private final Map<String, Instance> instances = new LinkedHashMap<>();
  private final Map<String, String> idsByGuid = new HashMap<>();
  private volatile int filesPerExport = 2;
  private volatile boolean odpsLayout;

  private MaxComputeStandIn(Path ossRoot) {
    warehouse = new Warehouse(ossRoot);
  }

  public static MaxComputeStandIn start(Path ossRoot) {
    return listening(new MaxComputeStandIn(ossRoot));
  }

  @Override
  public String credentialsJson() {
    return credentials(Map.of("access_id", AliyunKeys.ID));
  }

  /** Temporary credentials. They name a region, and so sign with V4. */
  public String stsCredentialsJson() {
    return credentials(
        Map.of(
            "access_id", AliyunKeys.STS_ID,
            "security_token", AliyunKeys.STS_TOKEN,
            "region", AliyunKeys.REGION));
  }

  private String credentials(Map<String, String> identity) {
    Map<String, String> fields = new HashMap<>(identity);
    fields.put("project_name", PROJECT);
    fields.put("access_key", AliyunKeys.SECRET);
    fields.put("endpoint", endpoint() + API);
    return Json.write(fields);
  }

  /** The only role that an export may name. */
  public String roleArn() {
    return Warehouse.ROLE_ARN;
  }

  /** Runs DuckDB statements, such as those that create the tables to export. */
  public void execute(String sql) {
    try {
      warehouse.execute(sql);
    } catch (SQLException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** Sets how many files later exports are dealt into. At first it is 2. */
  public void filesPerExport(int files) {
    filesPerExport = files;
  }

  /** Whether later exports go under {@code .odps/<instance>/}, or straight into their folder. */
  public void odpsLayout(boolean use) {
    odpsLayout = use;
  }

  /** Every job so far, oldest first. */
  public synchronized List<Instance> instances() {
    return List.copyOf(instances.values());
  }

  @Override
  Operation operation(Request request) {
    Matcher path = PATH.matcher(request.path());
    if (!path.matches()) {
      return Operation.OTHER;
    }
    if (path.group(3) != null) {
      return request.method().equals("PUT") ? Operation.STOP : Operation.POLL;
    }
    return path.group(2) == null ? Operation.DESCRIBE_PROJECT : Operation.SUBMIT;
  }

  @Override
  Refused denied() {
    return new Refused(403, "NoPermission", "ODPS-0420095: Access Denied - no privilege.");
  }

  @Override
  Reply answer(Operation operation, Request request, byte[] body) throws IOException {
    Matcher path = PATH.matcher(request.path());
    if (!path.matches() || !path.group(1).equals(PROJECT)) {
      throw new Refused(404, "NoSuchObject", "Nothing is at " + request.path());
    }
    verify(request);
    return switch (operation) {
      case SUBMIT -> submit(body);
      case POLL -> poll(instance(path.group(3)), request);
      case STOP -> {
        if (!finish(path.group(3), Status.CANCELLED, "")) {
          throw new Refused(409, "InvalidStateSetting", "The instance has already terminated.");
        }
        yield Reply.empty(200);
      }
      default -> Reply.xml(200, element("Project", element("Name", PROJECT)));
    };
  }

  private static void verify(Request request) {
    Matcher given = AUTHORIZATION.matcher(request.header("Authorization"));
    if (!given.matches()) {
      throw new Refused(403, "Unauthorized", "The request is not signed.");
    }
    AliyunKeys.requireKnown(given.group(1), request.header("authorization-sts-token"));
    byte[] key =
        given.group(2) == null
            ? AliyunKeys.SECRET.getBytes(UTF_8)
            : AliyunKeys.signingKey(List.of(given.group(2).split("/")), "odps");
    String query = AliyunKeys.query(request.parameters(), text -> text);
    String resource = request.path().substring(API.length()) + (query.isEmpty() ? "" : "?" + query);
    if (!AliyunKeys.sha1Signature(key, request, "x-odps-", resource).equals(given.group(3))) {
      throw new Refused(403, "SignatureNotMatch", "The signature does not match.");
    }
  }

  /** A job that comes again with the same GUID is the same instance. */
  private synchronized Reply submit(byte[] job) throws IOException {
    String guid = Xml.texts(job, "Guid").stream().findFirst().orElse(UUID.randomUUID().toString());
    String id =
        idsByGuid.computeIfAbsent(guid, any -> UUID.randomUUID().toString().replace("-", ""));
    if (!instances.containsKey(id)) {
      Instance instance =
          new Instance(id, Xml.texts(job, "Query").get(0), hints(job), Status.RUNNING, "");
      instances.put(id, instance);
      threads.execute(() -> run(instance));
    }
    return Reply.empty(201)
        .with("Location", endpoint() + API + "/projects/" + PROJECT + "/instances/" + id);
  }

  private static Map<String, String> hints(byte[] job) throws IOException {
    Map<String, String> hints = new HashMap<>();
    for (String value : Xml.texts(job, "Value")) {
      if (value.startsWith("{")) {
        Json.read(value.getBytes(UTF_8))
            .properties()
            .forEach(hint -> hints.put(hint.getKey(), hint.getValue().asText()));
      }
    }
    return Map.copyOf(hints);
  }

  private void run(Instance job) {
    try {
      if (faults().arrive(Operation.QUERY) != Faults.Effect.NONE) {
        throw new Refused(
            500,
            "ODPS-0010000",
            "System internal error - see "
                + endpoint()
                + "/logview/?token="
                + AliyunKeys.STS_TOKEN);
      }
      if (instance(job.id).status == Status.RUNNING) {
        commit(job.id, warehouse.unload(job.sql, job.id, filesPerExport, odpsLayout));
      }
    } catch (SQLException e) {
      finish(job.id, Status.FAILED, "ODPS-0130071:Semantic analysis exception - " + e.getMessage());
    } catch (IOException | InterruptedException | RuntimeException e) {
      finish(job.id, Status.FAILED, String.valueOf(e.getMessage()));
    }
  }

  /** A job that was stopped leaves no file. */
  private synchronized void commit(String id, Map<Path, Path> moves) throws IOException {
    for (Map.Entry<Path, Path> move : moves.entrySet()) {
      if (instance(id).status == Status.RUNNING) {
        StoreStandIn.publish(move.getKey(), move.getValue());
      } else {
        Files.delete(move.getKey());
      }
    }
    finish(id, Status.SUCCESS, "");
  }

  private synchronized boolean finish(String id, Status status, String result) {
    Instance job = instance(id);
    if (job.status == Status.RUNNING) {
      instances.put(id, new Instance(id, job.sql, job.hints, status, result));
    }
    return job.status == Status.RUNNING;
  }

  private synchronized Instance instance(String id) {
    Instance instance = instances.get(id);
    if (instance == null) {
      throw new Refused(404, "NoSuchObject", "There is no instance " + id + ".");
    }
    return instance;
  }

  private static Reply poll(Instance job, Request request) {
    Xml task =
        element(
            "Task",
            element("Name", "task"),
            element("Status", job.status),
            element("Result", job.result));
    Xml answer =
        request.has("taskstatus") || request.has("result")
            ? element("Tasks", task)
            : element("Status", job.status == Status.RUNNING ? "Running" : "Terminated");
    String now = DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC));
    return Reply.xml(200, element("Instance", answer))
        .with("x-odps-owner", "stand-in")
        .with("x-odps-start-time", now)
        .with("x-odps-end-time", now);
  }

  @Override
  public void close() {
    super.close();
    try {
      warehouse.close();
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
