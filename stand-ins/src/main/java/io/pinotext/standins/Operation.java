package io.pinotext.standins;

/** The kinds of request that {@link Faults} tells apart. */
public enum Operation {
  LIST,
  HEAD,
  GET,
  PUT,
  DELETE,
  BEGIN_UPLOAD,
  /** On GCS a part is a {@link #PUT}. */
  UPLOAD_PART,
  COMPLETE_UPLOAD,
  ABORT_UPLOAD,
  LIST_UPLOADS,
  /** Google's exchange of a signed claim for an access token. */
  TOKEN,
  DESCRIBE_PROJECT,
  SUBMIT,
  /** No request, but the job itself: a failure fails the instance, and a hang keeps it running. */
  QUERY,
  /** An instance's status, its tasks' status, or their result. */
  POLL,
  STOP,
  OTHER
}
