package io.pinotext.mc2pinot.export;

import com.aliyun.odps.Instance;
import com.aliyun.odps.Odps;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.account.StsAccount;
import com.aliyun.odps.options.CreateInstanceOption;
import com.aliyun.odps.rest.ResourceBuilder;
import com.aliyun.odps.rest.RestClient;
import com.aliyun.odps.rest.RestException;
import com.aliyun.odps.task.SQLTask;
import com.google.common.base.Throwables;
import com.google.gson.Gson;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.storage.Refusal;
import io.pinotext.mc2pinot.storage.RemoteCalls;
import io.pinotext.mc2pinot.storage.Secret;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * Runs exports in one MaxCompute project.
 *
 * <p>An export is billed for as long as it runs, so a retried submission starts no second one, and
 * one that nobody waits for any longer is stopped. No LogView token is ever asked for: the
 * instance's id finds the job in the console.
 */
public final class MaxCompute {
  private static final String TASK = "mc2pinot";
  private static final Duration FIRST_POLL = Duration.ofMillis(50);
  private static final Duration SLOWEST_POLL = Duration.ofSeconds(2);
  private static final Pattern TOKEN = Pattern.compile("(?i)(token=)[^\\s&'\"]+");

  /** The codes of the SQL parser and planner, and of refused access. */
  private static final Pattern QUERY_AT_FAULT = Pattern.compile("ODPS-(013|0420095)");

  private final MaxComputeAccount account;
  private final Odps odps;
  private final RemoteCalls calls;
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private final Object submission = new Object();
  private volatile boolean cancelled;

  /**
   * Makes no remote call.
   *
   * @param timeout how long one request may go unanswered
   * @param retries how many more times a failed request is made
   */
  public MaxCompute(MaxComputeAccount account, Duration timeout, int retries) {
    this.account = account;
    String key = account.accessKey().value();
    Secret token = account.securityToken();
    odps =
        new Odps(
            token == null
                ? new AliyunAccount(account.accessId(), key, account.region())
                : new StsAccount(account.accessId(), key, token.value(), account.region()));
    odps.setEndpoint(account.endpoint().toString());
    odps.setDefaultProject(account.project());
    RestClient client = odps.getRestClient();
    int seconds = (int) Math.max(1, timeout.toSeconds());
    client.setConnectTimeout(seconds);
    client.setReadTimeout(seconds);
    client.setRetryTimes(0);
    client.disableDeprecatedLogger();
    calls =
        new RemoteCalls(
            account.setting(),
            Duration.ofSeconds(seconds),
            retries,
            MaxCompute::explain,
            this::hideSecrets);
  }

  /** Checks the endpoint, the key and the project's name, at no charge. */
  public void check() {
    String project = ResourceBuilder.buildProjectResource(account.project());
    RemoteCalls.Call<Boolean> describe =
        () -> {
          try {
            return odps.getRestClient().request(project, "GET", null, null, null).isOK();
          } catch (OdpsException e) {
            // The key is good, and an account may run queries without the right to describe.
            if (code(e).filter("NoPermission"::equals).isPresent()) {
              return true;
            }
            throw e;
          }
        };
    if (calls.find("reach the MaxCompute project " + account.project(), describe).isEmpty()) {
      throw BackfillException.settings(
          "MaxCompute at " + account.endpoint() + " has no project " + account.project() + ".",
          "Check the project_name and endpoint in " + account.setting() + ".");
    }
  }

  /**
   * Starts an export and returns its instance's id. An interrupt does not cut this short, since a
   * job whose id never arrived could not be stopped: {@link #await} acts on it.
   */
  public String submit(Unload unload) {
    CreateInstanceOption once =
        new CreateInstanceOption.Builder()
            .setUniqueIdentifyID(UUID.randomUUID().toString())
            .build();
    RemoteCalls.Call<String> create =
        () -> {
          SQLTask task = new SQLTask();
          task.setName(TASK);
          task.setQuery(unload.sql());
          task.setProperty("type", "sql");
          task.setProperty("settings", new Gson().toJson(unload.hints()));
          return odps.instances().create(List.of(task), once).getId();
        };
    synchronized (submission) {
      if (cancelled) {
        throw BackfillException.service("The export was cancelled.", "Run it again.", null);
      }
      try {
        String id =
            CompletableFuture.supplyAsync(
                    () -> calls.call("start the MaxCompute export", create), RemoteCalls.THREADS)
                .join();
        running.add(id);
        return id;
      } catch (CompletionException e) {
        throw e.getCause() instanceof BackfillException cause ? cause : e;
      }
    }
  }

  /** Waits until an export has succeeded. If it fails to, for any reason, the job is stopped. */
  public void await(String id, Duration limit) {
    String action = "follow the MaxCompute instance " + id;
    Instance instance = odps.instances().get(id);
    try {
      Instant deadline = Instant.now().plus(limit);
      long pause = FIRST_POLL.toMillis();
      while (!calls.call(action, instance::isTerminated)) {
        if (Instant.now().isAfter(deadline)) {
          throw BackfillException.service(
              "The MaxCompute instance " + id + " still ran after " + limit.toSeconds() + " s.",
              "Allow the export more time, or export less at once.",
              null);
        }
        Thread.sleep(pause);
        pause = Math.min(pause * 3 / 2, SLOWEST_POLL.toMillis());
      }
      running.remove(id);
    } catch (InterruptedException e) {
      throw abandon(id, RemoteCalls.interrupted(action));
    } catch (BackfillException e) {
      throw abandon(id, e);
    }
    requireSuccess(action, instance);
  }

  private BackfillException abandon(String id, BackfillException reason) {
    boolean interrupted = Thread.interrupted();
    try {
      stop(id);
      return reason;
    } catch (BackfillException e) {
      return new BackfillException(
          reason.category(),
          String.valueOf(reason.getMessage()),
          "Stop the instance " + id + " in MaxCompute, as we could not. " + reason.remedy(),
          e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void requireSuccess(String action, Instance instance) {
    List<Instance.TaskStatus.Status> tasks =
        calls.call(
            action,
            () ->
                instance.getTaskStatus().values().stream()
                    .map(Instance.TaskStatus::getStatus)
                    .toList());
    // An instance that was stopped in its queue has no task, which the SDK counts as success.
    if (!tasks.isEmpty() && tasks.stream().allMatch(Instance.TaskStatus.Status.SUCCESS::equals)) {
      return;
    }
    String subject = "The MaxCompute instance " + instance.getId();
    if (!tasks.contains(Instance.TaskStatus.Status.FAILED)) {
      throw BackfillException.service(
          subject + " was stopped before it finished.", "Run again.", null);
    }
    String result = String.join(" ", calls.call(action, instance::getTaskResults).values());
    String problem = subject + " failed (" + hideSecrets(result).strip() + ").";
    throw QUERY_AT_FAULT.matcher(result).find()
        ? BackfillException.settings(
            problem, "Fix the query or its grants; --dry-run prints the statement that was run.")
        : BackfillException.service(
            problem, "Look the instance up in the MaxCompute console, then run again.", null);
  }

  /** Stops an instance, this run's or an earlier one's. One that is over or unknown is no error. */
  public void stop(String id) {
    Instance instance = odps.instances().get(id);
    calls.find(
        "stop the MaxCompute instance " + id,
        () -> {
          try {
            instance.stop();
          } catch (OdpsException e) {
            if (!instance.isTerminated()) {
              throw e;
            }
          }
          return id;
        });
    running.remove(id);
  }

  /** Stops what was submitted, or is being submitted, and lets nothing more start. Any thread. */
  public void cancel() {
    cancelled = true;
    synchronized (submission) {
      running.forEach(this::stop);
    }
  }

  private String hideSecrets(String text) {
    String safe = Secret.hide(text, account.accessKey(), account.securityToken());
    return TOKEN.matcher(safe).replaceAll("$1<hidden>");
  }

  private static Refusal explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof OdpsException answer && answer.getStatus() != null) {
        String code = code(answer).orElse("HTTP " + answer.getStatus());
        return Refusal.ofStatus(answer.getStatus(), code + ": " + answer.getMessage());
      }
    }
    return Refusal.unanswered(failure);
  }

  private static Optional<String> code(OdpsException answer) {
    return answer.getCause() instanceof RestException rest
        ? Optional.ofNullable(rest.getErrorMessage().getErrorcode())
        : Optional.empty();
  }
}
