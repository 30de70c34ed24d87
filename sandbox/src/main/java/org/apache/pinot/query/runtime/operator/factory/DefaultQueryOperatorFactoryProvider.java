package org.apache.pinot.query.runtime.operator.factory;

/** A placeholder for an object that the broker stores even with the multi-stage engine off. */
public final class DefaultQueryOperatorFactoryProvider implements QueryOperatorFactoryProvider {
  public static final DefaultQueryOperatorFactoryProvider INSTANCE =
      new DefaultQueryOperatorFactoryProvider();

  private DefaultQueryOperatorFactoryProvider() {}
}
