package org.apache.pinot.query.runtime.operator.factory;

/** A placeholder for a type that the broker names even with the multi-stage engine off. */
public interface QueryOperatorFactoryProvider {}
