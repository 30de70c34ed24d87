package io.pinotext.mc2pinot.spark;

import java.io.Serializable;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * A value that Spark sees only as bytes. It can then neither print the credentials in a task, nor
 * stumble over a record if the cluster serializes with Kryo. Opening it twice gives one object.
 */
final class Sealed<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final byte[] bytes;
  private transient @Nullable T opened;

  Sealed(T serializable) {
    bytes = SerializationUtils.serialize((Serializable) serializable);
  }

  synchronized T open() {
    if (opened == null) {
      opened = SerializationUtils.deserialize(bytes);
    }
    return opened;
  }
}
