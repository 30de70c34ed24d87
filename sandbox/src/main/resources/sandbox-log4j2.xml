<?xml version="1.0" encoding="UTF-8"?>
<Configuration shutdownHook="disable">
  <Appenders>
    <Console name="console">
      <PatternLayout pattern="%d{HH:mm:ss.SSS} %p [%c{1}] %m%n%ex"/>
    </Console>
  </Appenders>
  <Loggers>
    <Logger name="org.apache.pinot" level="info"/>
    <Logger name="io.pinotext" level="info"/>
    <Root level="warn">
      <AppenderRef ref="console"/>
    </Root>
  </Loggers>
</Configuration>
