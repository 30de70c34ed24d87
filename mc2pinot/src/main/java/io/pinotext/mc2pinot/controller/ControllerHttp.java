package io.pinotext.mc2pinot.controller;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.pinotext.mc2pinot.failure.BackfillException;
import io.pinotext.mc2pinot.failure.Stopped;
import io.pinotext.mc2pinot.settings.Setting;
import io.pinotext.mc2pinot.storage.Secret;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.pinot.spi.utils.JsonUtils;

/**
 * Calls to one controller, each with the user's headers and a time-out. Redirects are not followed,
 * as that would hand the headers to another host.
 */
record ControllerHttp(String url, Map<String, Secret> headers, Duration timeout, int retries)
    implements Serializable {
  static final Map<String, String> JSON_BODY = Map.of("Content-Type", "application/json");
  private static final Duration HURRIED_TIMEOUT = Duration.ofSeconds(5);

  /** Shorter words of a header, such as "Basic" or a team's name, are no credentials. */
  private static final int SHORTEST_SECRET = 8;

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** One request. {@code purpose} completes "Could not ...". */
  record Call(
      String purpose,
      String method,
      String path,
      Map<String, String> headers,
      BodyPublisher body,
      Duration extraTime) {
    static Call get(String purpose, String path) {
      return new Call(purpose, "GET", path, Map.of(), BodyPublishers.noBody(), Duration.ZERO);
    }

    static Call post(String purpose, String path, Object json) {
      BodyPublisher body = BodyPublishers.ofString(JsonUtils.objectToJsonNode(json).toString());
      return new Call(purpose, "POST", path, JSON_BODY, body, Duration.ZERO);
    }
  }

  static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** The same controller, for a process that has only seconds left. */
  ControllerHttp hurried() {
    Duration shorter = timeout.compareTo(HURRIED_TIMEOUT) < 0 ? timeout : HURRIED_TIMEOUT;
    return new ControllerHttp(url, headers, shorter, Math.min(retries, 1));
  }

  /** Sends a call that is safe to repeat. */
  JsonNode send(Call call) {
    return retrying(() -> sendOnce(call));
  }

  /** Empty if the controller has no such thing. */
  Optional<JsonNode> find(Call call) {
    return retrying(
        () -> {
          try {
            return Optional.of(sendOnce(call));
          } catch (CallFailed e) {
            if (e.status() == 404) {
              return Optional.empty();
            }
            throw e;
          }
        });
  }

  /** Repeats an attempt while one of its calls fails in a way that may pass. */
  <T> T retrying(Supplier<T> attempt) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(failure -> failure instanceof CallFailed call && call.mayPass())
            .withMaxRetries(retries)
            .withBackoff(Duration.ofMillis(500), Duration.ofSeconds(30))
            .withJitter(0.2)
            .build();
    try {
      return Failsafe.with(policy).get(attempt::get);
    } catch (CallFailed e) {
      throw e.failure();
    } catch (FailsafeException e) {
      throw e.getCause() instanceof InterruptedException ? Stopped.now() : e;
    }
  }

  JsonNode sendOnce(Call call) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + call.path())).method(call.method(), call.body());
    headers.forEach((name, value) -> request.setHeader(name, value.value()));
    call.headers().forEach(request::setHeader);
    long seconds = timeout.plus(call.extraTime()).toSeconds();
    // The client's own time-out stops counting once the headers of the reply have come.
    Future<HttpResponse<String>> reply = CLIENT.sendAsync(request.build(), BodyHandlers.ofString());
    try {
      return read(call, reply.get(seconds, TimeUnit.SECONDS));
    } catch (TimeoutException e) {
      throw unanswered(call, "gave no answer in " + seconds + " s", e);
    } catch (ExecutionException e) {
      if (ExceptionUtils.indexOfType(e, CertificateException.class) >= 0) {
        throw new BackfillException(
            BackfillException.Category.SETTINGS,
            problem(call, "has a certificate that is not trusted (" + e.getCause() + ")"),
            "To trust a private certificate, run java with -Djavax.net.ssl.trustStore=FILE.",
            e);
      }
      throw unanswered(call, "cannot be reached (" + e.getCause() + ")", e);
    } catch (InterruptedException e) {
      throw Stopped.now();
    } finally {
      reply.cancel(true);
    }
  }

  private JsonNode read(Call call, HttpResponse<String> response) {
    int status = response.statusCode();
    JsonNode body;
    try {
      body = JsonUtils.stringToJsonNode(response.body());
    } catch (IOException e) {
      body = JsonUtils.newObjectNode().put("error", response.body());
      // A proxy may answer a push in words of its own, but what is read must come from Pinot.
      if (status / 100 == 2 && call.method().equals("GET")) {
        throw new CallFailed(
            status,
            BackfillException.settings(
                problem(call, "did not answer in JSON"),
                "Check that " + Setting.CONTROLLER + " names a Pinot controller."));
      }
    }
    if (status / 100 == 2) {
      return body;
    }
    String reason = Secret.hide(body.path("error").asText(response.body()), wordsOfHeaders());
    String problem =
        problem(
            call,
            "answered "
                + status
                + (reason.isBlank()
                    ? ""
                    : " ("
                        + StringUtils.abbreviate(StringUtils.normalizeSpace(reason), 300)
                        + ")"));
    throw new CallFailed(
        status,
        CallFailed.mayPass(status)
            ? BackfillException.service(
                problem, "See the controller's log, then run again with --resume.", null)
            : BackfillException.settings(problem, remedyForRefusal(status)));
  }

  /** A proxy may echo the token that it refuses. */
  private Secret[] wordsOfHeaders() {
    return headers.values().stream()
        .flatMap(value -> Stream.of(StringUtils.split(value.value())))
        .filter(word -> word.length() >= SHORTEST_SECRET)
        .map(Secret::new)
        .toArray(Secret[]::new);
  }

  private static String remedyForRefusal(int status) {
    return switch (status) {
      case 401 -> "Check the credentials in " + Setting.HEADERS + ".";
      case 403 ->
          "Check the table's quota, and what the credentials in " + Setting.HEADERS + " permit.";
      default -> "Check " + Setting.CONTROLLER + ", and that the table and its schema exist.";
    };
  }

  private CallFailed unanswered(Call call, String what, Exception cause) {
    return new CallFailed(
        CallFailed.UNANSWERED,
        BackfillException.service(
            problem(call, what),
            "Check that it is up, or raise --timeout, then run again with --resume.",
            cause));
  }

  private String problem(Call call, String what) {
    return "Could not " + call.purpose() + ": the controller at " + url + " " + what + ".";
  }
}
