package io.pinotext.mc2pinot.settings;

import org.jspecify.annotations.Nullable;

/** Everything that a user can set. A secret has no flag, as other users can read command lines. */
public enum Setting {
  QUERY_FILE("--query-file", "MC__QUERY_FILE_PATH", Kind.FILE, null, "The query to export."),
  EXPORT_URI(
      "--export-uri",
      "MC__OSS_DESTINATION_URI",
      Kind.URI,
      null,
      "The OSS folder under which MaxCompute writes the export."),
  ROLE_ARN(
      "--role-arn",
      "MC__OSS_ROLE_ARN",
      Kind.TEXT,
      null,
      "The RAM role that MaxCompute assumes to write to OSS."),
  EXPORT_TIMEOUT(
      "--export-timeout",
      "MC__EXPORT_TIMEOUT_IN_SECONDS",
      Kind.SECONDS,
      "86400",
      "How long the export may run before it is stopped."),
  INPUT(
      "--input",
      "PINOT__INPUT_URI",
      Kind.URI,
      null,
      "A file, folder or storage URI of data already exported. Skips MaxCompute."),
  FORMAT("--format", "PINOT__INPUT_FORMAT", Kind.TEXT, null, "parquet or json."),

  CONTROLLER("--controller", "PINOT__HOST", Kind.URI, null, "The URL of the Pinot controller."),
  TABLE(
      "--table",
      "PINOT__TABLE_NAME",
      Kind.TEXT,
      null,
      "The table, whose schema and config then come from the controller."),
  SCHEMA_NAME(
      "--schema-name",
      "PINOT__SCHEMA_NAME",
      Kind.TEXT,
      null,
      "The schema on the controller, if it is not named after the table."),
  SCHEMA("--schema", "PINOT__SCHEMA_FILE_PATH", Kind.FILE, null, "The table's schema."),
  TABLE_CONFIG(
      "--table-config", "PINOT__TABLE_CONFIG_FILE_PATH", Kind.FILE, null, "The table's config."),
  KEY(
      "--key",
      "PINOT__SEGMENT_KEY",
      Kind.TEXT,
      null,
      "Names this load. A rerun of a key replaces that key's segments."),
  HEADERS(
      "--headers",
      "PINOT__CUSTOM_HEADERS_PATH",
      Kind.FILE,
      null,
      "A JSON object of HTTP headers for every controller call."),
  PAYLOAD_TEMPLATE(
      "--payload-template",
      "PINOT__CUSTOM_PAYLOAD_TEMPLATE_PATH",
      Kind.FILE,
      null,
      "A FreeMarker template that is rendered for each segment and sent with it."),

  SEGMENT_COUNT(
      "--segment-count",
      "PINOT__SEGMENT_COUNT",
      Kind.NUMBER,
      "0",
      "How many segments to make; 0 sizes them for Pinot and the heap."),
  SEGMENT_SIZE_MB(
      "--segment-size-mb",
      "PINOT__SEGMENT_SIZE_IN_MB",
      Kind.NUMBER,
      "0",
      "Megabytes of input per segment. Beats the count, unless 0."),
  TIME_ZONE(
      "--time-zone", "PINOT__TIME_ZONE", Kind.TEXT, "UTC", "The zone of times that carry none."),
  COMPRESSION(
      "--compression",
      "PINOT__SEGMENT_COMPRESSION",
      Kind.TEXT,
      "gzip",
      "gzip or zstd, for segment archives."),
  WORK_DIR(
      "--work-dir",
      "PINOT__WORK_DIR",
      Kind.FOLDER,
      null,
      "Where temporary files go, if not in the system's temporary folder."),
  OUTPUT(
      "--output",
      "PINOT__OUTPUT_DIR",
      Kind.FOLDER,
      null,
      "Write the segments to this folder, and push nothing."),

  DEEP_STORE(
      "--deep-store",
      "PINOT__DEEP_STORAGE_URI",
      Kind.URI,
      null,
      "Where segments are staged: a path, or a file, oss, s3 or gs URI."),
  PUSH_MODE(
      "--push-mode",
      "PINOT__DEEP_STORAGE_URI_UPLOAD_TYPE",
      Kind.TEXT,
      "metadata",
      "metadata, uri or file. A local deep store is always pushed by file."),
  DEEP_STORE_COPY(
      "--deep-store-copy",
      "PINOT__DEEP_STORAGE_COPY",
      Kind.SWITCH,
      "true",
      "Whether a metadata push has the controller copy each segment. If false, the staged files"
          + " stay as the live copy."),
  DOWNLOAD_URI(
      "--download-uri",
      "PINOT__DEEP_STORAGE_DOWNLOAD_URI",
      Kind.URI,
      null,
      "The deep store's URI as Pinot reads it, if that differs."),
  UPLOAD_THREADS(
      "--upload-threads",
      "PINOT__DEEP_STORAGE_OSS_WRITER_TASK_NUMBER",
      Kind.COUNT,
      "5",
      "How many parts are sent to the deep store at once."),
  PUSH_THREADS(
      "--push-threads",
      "PINOT__SEGMENT_PUSH_THREADS",
      Kind.COUNT,
      "4",
      "How many segments are pushed at once."),
  PUSH_DELAY(
      "--push-delay",
      "PINOT__SEGMENT_PUSH_DELAY_IN_SECONDS",
      Kind.DELAY,
      "0",
      "Push one segment at a time, with this pause between them."),
  ONLINE_TIMEOUT(
      "--online-timeout",
      "PINOT__ONLINE_TIMEOUT_IN_SECONDS",
      Kind.SECONDS,
      "1800",
      "How long servers may take to load the new segments."),
  TIMEOUT(
      "--timeout",
      "PINOT__TIMEOUT_IN_SECONDS",
      Kind.SECONDS,
      "60",
      "The time-out of one remote call. A push gets a second more per megabyte."),
  RETRIES(
      "--retries",
      "PINOT__RETRIES",
      Kind.NUMBER,
      "5",
      "How often a failed remote call is tried again."),

  ALLOW_EMPTY(
      "--allow-empty",
      "PINOT__ALLOW_EMPTY",
      Kind.SWITCH,
      "false",
      "Publish a result without rows, which removes the key's old rows."),
  ALLOW_EXPIRED(
      "--allow-expired",
      "PINOT__ALLOW_EXPIRED",
      Kind.SWITCH,
      "false",
      "Publish segments that the table's retention will purge."),
  ALLOW_MERGED(
      "--allow-merged",
      "PINOT__ALLOW_MERGED",
      Kind.SWITCH,
      "false",
      "Publish although merged segments may already hold this key's rows."),
  ALLOW_MISSING_COLUMN(
      "--allow-missing-column",
      "PINOT__ALLOW_MISSING_COLUMNS",
      Kind.NAMES,
      null,
      "Schema columns that the input may lack. Repeat it, or use commas."),
  ALLOW_NON_ATOMIC(
      "--allow-non-atomic",
      "PINOT__ALLOW_NON_ATOMIC",
      Kind.SWITCH,
      "false",
      "Load an upsert, dedup or dimension table, one segment at a time."),

  DRY_RUN(
      "--dry-run",
      "PINOT__DRY_RUN",
      Kind.SWITCH,
      "false",
      "Run the checks, print the plan and the SQL, and stop."),
  RESUME(
      "--resume",
      "PINOT__RESUME",
      Kind.SWITCH,
      "false",
      "Reuse the export and the staged segments of the key's last unfinished run."),
  REPORT("--report", "PINOT__REPORT_PATH", Kind.FILE, null, "Write the outcome here, as JSON."),
  VERBOSE("--verbose", "PINOT__VERBOSE", Kind.SWITCH, "false", "Print stack traces of errors."),

  MAXCOMPUTE_ACCOUNT(null, "MC__SERVICE_ACCOUNT", Kind.TEXT, null, "MaxCompute."),
  EXPORT_ACCOUNT(
      null, "MC__OSS_SERVICE_ACCOUNT", Kind.TEXT, null, "OSS, to read and delete the export."),
  OSS_ACCOUNT(
      null, "PINOT__DEEP_STORAGE_OSS_SERVICE_ACCOUNT", Kind.TEXT, null, "An oss:// deep store."),
  S3_ACCOUNT(
      null, "PINOT__DEEP_STORAGE_S3_SERVICE_ACCOUNT", Kind.TEXT, null, "An s3:// deep store."),
  GCS_ACCOUNT(
      null, "PINOT__DEEP_STORAGE_GCS_SERVICE_ACCOUNT", Kind.TEXT, null, "A gs:// deep store.");

  /** What a value looks like. */
  enum Kind {
    TEXT("TEXT"),
    URI("URI"),
    FILE("FILE"),
    FOLDER("DIR"),
    NAMES("NAME"),
    SWITCH("true|false"),
    /** From 0. */
    NUMBER("N"),
    /** From 1. */
    COUNT("N"),
    /** From 1. */
    SECONDS("SECONDS"),
    /** Seconds, where less than 0 means 0. */
    DELAY("SECONDS");

    final String label;

    Kind(String label) {
      this.label = label;
    }
  }

  final @Nullable String flag;
  final Kind kind;
  final @Nullable String defaultValue;
  final String description;
  private final String variable;

  Setting(
      @Nullable String flag,
      String variable,
      Kind kind,
      @Nullable String defaultValue,
      String description) {
    this.flag = flag;
    this.variable = variable;
    this.kind = kind;
    this.defaultValue = defaultValue;
    this.description = description;
  }

  public String variable() {
    return variable;
  }

  /** Both names, as messages give them. */
  @Override
  public String toString() {
    return flag == null ? variable : flag + " (" + variable + ")";
  }
}
