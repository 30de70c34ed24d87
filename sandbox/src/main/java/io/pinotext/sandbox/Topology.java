package io.pinotext.sandbox;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;

/** Where the parts of one sandbox listen and keep their files. A restart changes none of it. */
final class Topology {
  static final String HOST = "localhost";
  static final String CLUSTER = "sandbox";

  // Below the ports that the system gives to outgoing connections, which could take one of ours
  // between the check and the bind, or during a restart.
  private static final int FIRST_PORT = 10_000;
  private static final int PORTS = 22_000;
  private static final AtomicInteger NEXT =
      new AtomicInteger(ThreadLocalRandom.current().nextInt(PORTS));

  private final Path directory;
  private final Map<String, Integer> ports = new ConcurrentHashMap<>();

  Topology(Path directory) {
    this.directory = directory;
  }

  Path directory() {
    return directory;
  }

  Path directory(Role role) {
    return directory.resolve(role.label());
  }

  Path indexDirectory(Role server) {
    return directory(server).resolve("index");
  }

  Path objectStore() {
    return directory.resolve("object-store");
  }

  /** A free port, the same one for the same purpose. */
  int port(String purpose) {
    return ports.computeIfAbsent(purpose, unused -> freePort());
  }

  int port(Role role, String purpose) {
    return port(role.label() + " " + purpose);
  }

  String address(String purpose) {
    return HOST + ":" + port(purpose);
  }

  String instanceId(Role role) {
    return switch (role) {
      case CONTROLLER -> "Controller_" + HOST + "_" + port(role, "http");
      case BROKER -> "Broker_" + HOST + "_" + port(role, "http");
      case SERVER_1, SERVER_2 -> "Server_" + HOST + "_" + port(role, "netty");
    };
  }

  private static int freePort() {
    for (int tries = 0; tries < PORTS; tries++) {
      int port = FIRST_PORT + NEXT.getAndIncrement() % PORTS;
      if (isFree(port)) {
        return port;
      }
    }
    throw new SandboxException("No port is free on " + HOST);
  }

  private static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException taken) {
      return false;
    }
  }
}
