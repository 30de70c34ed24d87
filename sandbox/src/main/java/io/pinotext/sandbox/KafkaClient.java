package io.pinotext.sandbox;

import static io.pinotext.sandbox.SandboxException.attempt;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** Creates topics and writes to them. */
public final class KafkaClient {
  private final String address;

  KafkaClient(String address) {
    this.address = address;
  }

  /** The bootstrap server, as {@code host:port}. */
  public String address() {
    return address;
  }

  public void createTopic(String name, int partitions) {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
      NewTopic topic = new NewTopic(name, partitions, (short) 1);
      attempt("create topic " + name, () -> admin.createTopics(List.of(topic)).all().get());
    }
  }

  /** Writes to partition 0. */
  public void send(String topic, List<String> messages) {
    send(topic, 0, messages);
  }

  /** Writes the messages in order, and returns once Kafka has them all. */
  public void send(String topic, int partition, List<String> messages) {
    Map<String, Object> config =
        Map.of(
            "bootstrap.servers",
            address,
            "batch.size",
            1 << 18,
            "max.block.ms",
            15_000,
            // Keeps order on a retry without the wait for a producer id that idempotence costs.
            "enable.idempotence",
            false,
            "max.in.flight.requests.per.connection",
            1);
    List<Future<RecordMetadata>> receipts = new ArrayList<>();
    try (Producer<String, String> producer =
        new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      attempt("find topic " + topic, () -> producer.partitionsFor(topic).get(partition));
      for (String message : messages) {
        receipts.add(producer.send(new ProducerRecord<>(topic, partition, null, message)));
      }
    }
    receipts.forEach(receipt -> attempt("write to " + topic, receipt::get));
  }

  /** A table config's {@code streamConfigs} object, for JSON messages from the topic's start. */
  public String streamConfigs(String topic) {
    Map<String, String> config = new TreeMap<>();
    config.put("streamType", "kafka");
    config.put("stream.kafka.topic.name", topic);
    config.put("stream.kafka.broker.list", address);
    config.put(
        "stream.kafka.consumer.factory.class.name",
        "org.apache.pinot.plugin.stream.kafka30.KafkaConsumerFactory");
    config.put(
        "stream.kafka.decoder.class.name",
        "org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder");
    config.put("stream.kafka.consumer.prop.auto.offset.reset", "smallest");
    // A consumer sees a force commit only between fetches.
    config.put("stream.kafka.fetch.timeout.millis", "200");
    config.put("realtime.segment.flush.threshold.rows", "100000");
    return Json.write(config);
  }
}
