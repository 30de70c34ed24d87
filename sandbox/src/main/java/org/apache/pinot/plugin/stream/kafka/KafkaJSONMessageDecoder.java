package org.apache.pinot.plugin.stream.kafka;

import org.apache.pinot.plugin.inputformat.json.JSONMessageDecoder;

/** The other name by which table configs ask for JSON messages. */
public final class KafkaJSONMessageDecoder extends JSONMessageDecoder {}
