package org.apache.pinot.plugin.stream.kafka30;

import io.pinotext.sandbox.plugin.KafkaPartition;
import org.apache.pinot.spi.stream.PartitionGroupConsumer;
import org.apache.pinot.spi.stream.PartitionGroupConsumptionStatus;
import org.apache.pinot.spi.stream.StreamConsumerFactory;
import org.apache.pinot.spi.stream.StreamMetadataProvider;

/**
 * The sandbox's Kafka plugin, under the name that table configs use. Pinot itself maps the kafka20
 * name to this one.
 */
public final class KafkaConsumerFactory extends StreamConsumerFactory {
  @Override
  public StreamMetadataProvider createStreamMetadataProvider(String clientId) {
    return new KafkaPartition(_streamConfig, 0);
  }

  @Override
  public StreamMetadataProvider createPartitionMetadataProvider(String clientId, int partition) {
    return new KafkaPartition(_streamConfig, partition);
  }

  @Override
  public PartitionGroupConsumer createPartitionGroupConsumer(
      String clientId, PartitionGroupConsumptionStatus status) {
    return new KafkaPartition(_streamConfig, status.getStreamPartitionGroupId());
  }
}
