package io.pinotext.sandbox.plugin;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndTimestamp;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.pinot.spi.stream.BytesStreamMessage;
import org.apache.pinot.spi.stream.LongMsgOffset;
import org.apache.pinot.spi.stream.MessageBatch;
import org.apache.pinot.spi.stream.OffsetCriteria;
import org.apache.pinot.spi.stream.PartitionGroupConsumer;
import org.apache.pinot.spi.stream.StreamConfig;
import org.apache.pinot.spi.stream.StreamMessage;
import org.apache.pinot.spi.stream.StreamMessageMetadata;
import org.apache.pinot.spi.stream.StreamMetadataProvider;
import org.apache.pinot.spi.stream.StreamPartitionMsgOffset;
import org.apache.pinot.spi.utils.TimeUtils;

/** One Kafka connection, which gives Pinot a partition's messages and its topic's offsets. */
public final class KafkaPartition implements PartitionGroupConsumer, StreamMetadataProvider {
  private final Consumer<byte[], byte[]> consumer;
  private final TopicPartition partition;
  private long position = -1;

  public KafkaPartition(StreamConfig stream, int number) {
    Map<String, String> settings = stream.getStreamConfigsMap();
    String brokers =
        settings.getOrDefault("stream.kafka.broker.list", settings.get("bootstrap.servers"));
    if (brokers == null) {
      throw new IllegalArgumentException("streamConfigs needs stream.kafka.broker.list");
    }
    partition = new TopicPartition(stream.getTopicName(), number);
    consumer =
        new KafkaConsumer<>(
            Map.of(
                "bootstrap.servers",
                brokers,
                "auto.offset.reset",
                "earliest",
                // Closing a consumer waits for its pending fetch.
                "fetch.max.wait.ms",
                200),
            new ByteArrayDeserializer(),
            new ByteArrayDeserializer());
  }

  @Override
  public synchronized MessageBatch<byte[]> fetchMessages(
      StreamPartitionMsgOffset start, int timeoutMillis) {
    long offset = ((LongMsgOffset) start).getOffset();
    if (offset != position) {
      consumer.assign(List.of(partition));
      consumer.seek(partition, offset);
      position = offset;
    }
    List<BytesStreamMessage> messages = new ArrayList<>();
    int fetched = 0;
    for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(timeoutMillis))) {
      fetched++;
      position = record.offset() + 1;
      if (record.value() != null) {
        StreamMessageMetadata metadata =
            new StreamMessageMetadata.Builder()
                .setRecordIngestionTimeMs(record.timestamp())
                .setOffset(new LongMsgOffset(record.offset()), new LongMsgOffset(position))
                .setSerializedValueSize(record.serializedValueSize())
                .build();
        messages.add(new BytesStreamMessage(record.key(), record.value(), metadata));
      }
    }
    return new Batch(messages, fetched, position);
  }

  @Override
  public int fetchPartitionCount(long timeoutMillis) {
    return fetchPartitionIds(timeoutMillis).size();
  }

  @Override
  public synchronized Set<Integer> fetchPartitionIds(long timeoutMillis) {
    List<PartitionInfo> partitions =
        consumer.partitionsFor(partition.topic(), Duration.ofMillis(timeoutMillis));
    if (partitions.isEmpty()) {
      throw new IllegalArgumentException("Kafka has no topic " + partition.topic());
    }
    return partitions.stream().map(PartitionInfo::partition).collect(Collectors.toSet());
  }

  @Override
  public synchronized Map<Integer, StreamPartitionMsgOffset> fetchLatestStreamOffset(
      Set<Integer> numbers, long timeoutMillis) {
    Map<Integer, StreamPartitionMsgOffset> latest = new HashMap<>();
    consumer
        .endOffsets(
            numbers.stream().map(number -> new TopicPartition(partition.topic(), number)).toList(),
            Duration.ofMillis(timeoutMillis))
        .forEach((each, offset) -> latest.put(each.partition(), new LongMsgOffset(offset)));
    return latest;
  }

  @Override
  public synchronized StreamPartitionMsgOffset fetchStreamPartitionOffset(
      OffsetCriteria criteria, long timeoutMillis) {
    Duration timeout = Duration.ofMillis(timeoutMillis);
    if (criteria.isPeriod() || criteria.isTimestamp()) {
      long since =
          criteria.isPeriod()
              ? System.currentTimeMillis()
                  - TimeUtils.convertPeriodToMillis(criteria.getOffsetString())
              : Instant.parse(criteria.getOffsetString()).toEpochMilli();
      OffsetAndTimestamp first =
          consumer.offsetsForTimes(Map.of(partition, since), timeout).get(partition);
      if (first != null) {
        return new LongMsgOffset(first.offset());
      }
    }
    Map<TopicPartition, Long> offsets =
        criteria.isSmallest()
            ? consumer.beginningOffsets(List.of(partition), timeout)
            : consumer.endOffsets(List.of(partition), timeout);
    return new LongMsgOffset(offsets.values().iterator().next());
  }

  @Override
  public boolean supportsOffsetLag() {
    return true;
  }

  @Override
  public synchronized void close() {
    // Pinot stops a consumer by interrupting its thread, and Kafka would not close on such a
    // thread.
    boolean interrupted = Thread.interrupted();
    consumer.close();
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** The messages of one fetch, without its tombstones. */
  private record Batch(List<BytesStreamMessage> messages, int fetched, long next)
      implements MessageBatch<byte[]> {
    @Override
    public int getMessageCount() {
      return messages.size();
    }

    @Override
    public int getUnfilteredMessageCount() {
      return fetched;
    }

    @Override
    public StreamMessage<byte[]> getStreamMessage(int index) {
      return messages.get(index);
    }

    @Override
    public StreamPartitionMsgOffset getOffsetOfNextBatch() {
      return new LongMsgOffset(next);
    }

    @Override
    public long getSizeInBytes() {
      return messages.stream().mapToLong(StreamMessage::getLength).sum();
    }
  }
}
