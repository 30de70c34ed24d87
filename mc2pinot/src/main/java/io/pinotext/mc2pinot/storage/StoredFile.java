package io.pinotext.mc2pinot.storage;

import java.io.Serializable;

/** A file in a store, with its size in bytes. */
public record StoredFile(Location location, long size) implements Serializable {}
