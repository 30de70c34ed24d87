package io.pinotext.agent;

import static java.util.stream.Collectors.toList;

import io.pinotext.spi.patch.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Whether a feature can run on a given Pinot. Start-up and the check command both go by it. */
final class Support {
  private final boolean isNative;
  private final List<Hook> hooks;
  private final List<String> problems;

  private Support(boolean isNative, List<Hook> hooks, List<String> problems) {
    this.isNative = isNative;
    this.hooks = hooks;
    this.problems = problems;
  }

  static Support of(Feature feature, List<Hook> allHooks, Pinot pinot) {
    if (feature == Feature.CONSUMING_OVERRIDE && hasConsumingTier(pinot)) {
      return new Support(true, List.of(), List.of());
    }
    List<Hook> hooks =
        allHooks.stream().filter(hook -> hook.feature() == feature).collect(toList());
    List<String> problems = new ArrayList<>();
    LinkCheck links = new LinkCheck(pinot);
    for (Hook hook : hooks) {
      Optional<ClassShape> target = pinot.find(hook.target());
      if (target.isEmpty()) {
        problems.add(hook + " finds no class " + hook.target());
        continue;
      }
      for (String member : hook.missingFrom(target.get(), pinot, hooks)) {
        problems.add(hook + " finds no " + hook.target() + "." + member);
      }
      links.follow(hook.patchClass().replace('.', '/'));
    }
    problems.addAll(links.problems());
    return new Support(false, hooks, problems);
  }

  private static boolean hasConsumingTier(Pinot pinot) {
    return pinot
        .find("org.apache.pinot.segment.local.utils.TableConfigUtils")
        .filter(shape -> shape.hasField("CONSUMING_SEGMENT_TIER"))
        .isPresent();
  }

  /** Whether this Pinot has the feature itself, so that nothing is patched. */
  boolean isNative() {
    return isNative;
  }

  List<Hook> hooks() {
    return hooks;
  }

  List<String> problems() {
    return problems;
  }
}
