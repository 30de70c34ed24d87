package io.pinotext.mc2pinot.schedule;

import java.io.Serializable;

/** Rows of one partition, column by column. At most a few megabytes. */
public record Block(BlockKey key, byte[] bytes) implements Serializable {}
