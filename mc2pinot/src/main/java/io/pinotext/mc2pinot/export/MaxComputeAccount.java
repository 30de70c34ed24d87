package io.pinotext.mc2pinot.export;

import io.pinotext.mc2pinot.storage.AccountJson;
import io.pinotext.mc2pinot.storage.Secret;
import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A MaxCompute project and the key that it is used with. Its text shows no secret.
 *
 * @param setting the variable that it came from
 * @param region when given, requests are signed with V4
 */
public record MaxComputeAccount(
    String setting,
    URI endpoint,
    String project,
    String accessId,
    Secret accessKey,
    @Nullable Secret securityToken,
    @Nullable String region) {

  /** Checks the JSON for form, without a remote call. */
  public static MaxComputeAccount parse(String json, String setting) {
    AccountJson fields =
        new AccountJson(json, setting)
            .require("project_name", "access_id", "access_key", "endpoint");
    return new MaxComputeAccount(
        setting,
        fields.url("endpoint"),
        fields.get("project_name"),
        fields.get("access_id"),
        new Secret(fields.get("access_key")),
        Secret.ofNullable(fields.securityToken()),
        fields.find("region"));
  }
}
