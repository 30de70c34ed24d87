package io.pinotext.agent.override;

import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Set;
import org.apache.pinot.spi.data.readers.GenericRow;
import org.apache.pinot.spi.stream.PartitionGroupConsumer;
import org.apache.pinot.spi.stream.PartitionGroupConsumptionStatus;
import org.apache.pinot.spi.stream.StreamConsumerFactory;
import org.apache.pinot.spi.stream.StreamMessageDecoder;
import org.apache.pinot.spi.stream.StreamMetadataProvider;

/** A stream with no messages, for Pinot classes that open one in their constructor. */
public final class IdleStream extends StreamConsumerFactory {
  @Override
  public StreamMetadataProvider createPartitionMetadataProvider(String clientId, int partition) {
    return idle(StreamMetadataProvider.class);
  }

  @Override
  public StreamMetadataProvider createStreamMetadataProvider(String clientId) {
    return idle(StreamMetadataProvider.class);
  }

  @Override
  public PartitionGroupConsumer createPartitionGroupConsumer(
      String clientId, PartitionGroupConsumptionStatus status) {
    return idle(PartitionGroupConsumer.class);
  }

  private static <T> T idle(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> null));
  }

  /** The decoder that goes with it. */
  public static final class Decoder implements StreamMessageDecoder<byte[]> {
    @Override
    public void init(Map<String, String> properties, Set<String> fields, String topic) {}

    @Override
    public GenericRow decode(byte[] payload, GenericRow row) {
      throw new UnsupportedOperationException();
    }

    @Override
    public GenericRow decode(byte[] payload, int offset, int length, GenericRow row) {
      throw new UnsupportedOperationException();
    }
  }
}
