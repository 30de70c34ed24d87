package io.pinotext.mc2pinot.storage;

import java.io.Serializable;
import java.net.URI;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where an object store is, and who we are to it. Nothing is ever looked up elsewhere. */
public sealed interface StoreAccount extends Serializable {
  /** The variable that this account came from. */
  String setting();

  /** Takes this account's secrets out of a text. */
  String hideSecrets(String text);

  static StoreAccount parse(Location.Scheme scheme, String json, String setting) {
    AccountJson fields = new AccountJson(json, setting);
    return switch (scheme) {
      case OSS -> Oss.parse(fields, setting);
      case S3 -> S3.parse(fields, setting);
      case GS -> Gcs.parse(fields, setting);
      case FILE -> throw new IllegalArgumentException("A local store has no account");
    };
  }

  /** An Alibaba Cloud access key, or STS credentials. */
  record Oss(
      String setting,
      URI endpoint,
      String region,
      String accessKeyId,
      Secret accessKeySecret,
      @Nullable Secret securityToken,
      boolean signsWithV4)
      implements StoreAccount {
    private static final Pattern REGIONAL_ENDPOINT =
        Pattern.compile("oss-([a-z]{2}-[a-z0-9-]+?)(?:-internal)?\\.aliyuncs\\.com");

    private static Oss parse(AccountJson json, String setting) {
      json.require("access_key_id", "access_key_secret", "endpoint");
      URI endpoint = json.url("endpoint");
      // V1 signing ignored the region, so existing accounts may hold a wrong one. The endpoint
      // cannot be wrong. Finance regions sign under other names than their hosts have.
      Matcher host = REGIONAL_ENDPOINT.matcher(endpoint.getHost().toLowerCase(Locale.ROOT));
      String region =
          host.matches() && !host.group(1).matches(".*(finance|jbp).*")
              ? host.group(1)
              : json.get("region").toLowerCase(Locale.ROOT).replaceAll("^oss-|-internal$", "");
      return new Oss(
          setting,
          endpoint,
          region,
          json.get("access_key_id"),
          new Secret(json.get("access_key_secret")),
          Secret.ofNullable(json.securityToken()),
          json.choice("signature_version", "v4", "v4", "v1").equals("v4"));
    }

    @Override
    public String hideSecrets(String text) {
      return Secret.hide(text, accessKeySecret, securityToken);
    }
  }

  /** An AWS access key, or STS credentials. Without an endpoint it is for AWS itself. */
  record S3(
      String setting,
      @Nullable URI endpoint,
      String region,
      String accessKeyId,
      Secret accessKeySecret,
      @Nullable Secret securityToken,
      boolean pathStyle)
      implements StoreAccount {
    private static S3 parse(AccountJson json, String setting) {
      json.alias("access_key_secret", "secret_access_key")
          .require("access_key_id", "access_key_secret", "region");
      return new S3(
          setting,
          json.find("endpoint") == null ? null : json.url("endpoint"),
          json.get("region"),
          json.get("access_key_id"),
          new Secret(json.get("access_key_secret")),
          Secret.ofNullable(json.securityToken()),
          json.choice("path_style", "false", "true", "false").equals("true"));
    }

    @Override
    public String hideSecrets(String text) {
      return Secret.hide(text, accessKeySecret, securityToken);
    }
  }

  /** A Google service account's key file. Without an endpoint it is for Google's own. */
  record Gcs(
      String setting,
      @Nullable URI endpoint,
      URI tokenUri,
      String clientEmail,
      @Nullable String privateKeyId,
      Secret privateKey)
      implements StoreAccount {
    private static Gcs parse(AccountJson json, String setting) {
      json.choice("type", "service_account", "service_account");
      json.require("client_email", "private_key", "token_uri");
      return new Gcs(
          setting,
          json.find("endpoint") == null ? null : json.url("endpoint"),
          json.url("token_uri"),
          json.get("client_email"),
          json.find("private_key_id"),
          new Secret(json.get("private_key")));
    }

    @Override
    public String hideSecrets(String text) {
      return Secret.hide(text, privateKey);
    }
  }
}
