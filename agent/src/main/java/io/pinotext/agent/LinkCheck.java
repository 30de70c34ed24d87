package io.pinotext.agent;

import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import net.bytebuddy.jar.asm.ClassReader;

/**
 * Follows a patch through every class of ours that it can reach, and finds what would fail to link
 * against a given Pinot. The JVM would find the same only when a query first took that branch.
 */
final class LinkCheck {
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private final Pinot pinot;
  private final Set<String> visited = new HashSet<>();
  private final SortedSet<String> problems = new TreeSet<>();

  LinkCheck(Pinot pinot) {
    this.pinot = pinot;
  }

  SortedSet<String> problems() {
    return problems;
  }

  void follow(String ourClass) {
    if (!visited.add(ourClass)) {
      return;
    }
    ClassShape user = pinot.find(ourClass).orElseThrow();
    ClassReader file = user.file();
    char[] buffer = new char[file.getMaxStringLength()];
    for (int index = 1; index < file.getItemCount(); index++) {
      int offset = file.getItem(index);
      // A long or a double takes two slots of the constant pool, and the second has no offset.
      int tag = offset == 0 ? 0 : file.readByte(offset - 1);
      if (tag == CLASS) {
        String name = file.readUTF8(offset, buffer);
        checkClass(
            user,
            name.endsWith(";") ? name.substring(name.indexOf('L') + 1, name.length() - 1) : name);
      } else if (tag == FIELD || tag == METHOD || tag == INTERFACE_METHOD) {
        int member = file.getItem(file.readUnsignedShort(offset + 2));
        String key =
            ClassShape.key(file.readUTF8(member, buffer), file.readUTF8(member + 2, buffer));
        checkMember(user, file.readClass(offset, buffer), key, tag);
      }
    }
    if (!user.isAbstract()) {
      checkImplemented(user);
    }
  }

  private void checkClass(ClassShape user, String name) {
    if (AgentJar.isOurs(name)) {
      follow(name);
    } else if (!isAlwaysThere(name) && pinot.find(name).isEmpty()) {
      report(user, "uses the missing class " + name);
    }
  }

  private void checkMember(ClassShape user, String owner, String key, int tag) {
    Optional<ClassShape> found = isAlwaysThere(owner) ? Optional.empty() : pinot.find(owner);
    if (found.isEmpty()) {
      return;
    }
    ClassShape shape = found.get();
    // The compiler vouches for our own members, but not for those that our classes inherit.
    if (AgentJar.isOurs(owner) && shape.implementsIt(key)) {
      return;
    }
    Set<ClassShape> candidates = key.startsWith("<init>") ? Set.of(shape) : pinot.hierarchy(shape);
    if (candidates.stream().noneMatch(candidate -> candidate.offers(key))) {
      report(user, "uses the missing member " + owner + "." + key);
    } else if (tag != FIELD && shape.isInterface() != (tag == INTERFACE_METHOD)) {
      report(user, "expects " + owner + " to be " + (tag == METHOD ? "a class" : "an interface"));
    }
  }

  private void checkImplemented(ClassShape user) {
    Set<ClassShape> hierarchy = pinot.hierarchy(user);
    for (ClassShape supertype : hierarchy) {
      if (isAlwaysThere(supertype.name())) {
        continue;
      }
      for (String key : supertype.abstractMethods()) {
        if (hierarchy.stream().noneMatch(type -> type.implementsIt(key))) {
          report(user, "does not implement " + supertype.name() + "." + key);
        }
      }
    }
  }

  private static boolean isAlwaysThere(String name) {
    return name.startsWith("java/") || name.startsWith("[") || AgentJar.isBundled(name);
  }

  private void report(ClassShape user, String problem) {
    problems.add(user.name().substring(user.name().lastIndexOf('/') + 1) + " " + problem);
  }
}
