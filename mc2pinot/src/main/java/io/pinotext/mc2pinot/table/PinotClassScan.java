package io.pinotext.mc2pinot.table;

import com.google.common.collect.Iterables;
import java.net.URL;
import org.reflections.vfs.Vfs;

/**
 * Pinot finds its functions and segment loaders by scanning each jar that holds its classes. This
 * keeps those scans to Pinot's packages, which are a twentieth of a jar that bundles everything.
 */
public final class PinotClassScan implements Vfs.UrlType {
  static {
    Vfs.addDefaultURLTypes(new PinotClassScan());
  }

  private PinotClassScan() {}

  /** To be called before Pinot scans. The work is done once, as this class is initialized. */
  public static void narrow() {}

  @Override
  public boolean matches(URL url) {
    return "jar".equals(url.getProtocol()) && url.getPath().endsWith("!/");
  }

  @Override
  public Vfs.Dir createDir(URL url) throws Exception {
    return new PinotEntries(Vfs.DefaultUrlTypes.jarUrl.createDir(url));
  }

  private record PinotEntries(Vfs.Dir jar) implements Vfs.Dir {
    @Override
    public String getPath() {
      return jar.getPath();
    }

    @Override
    public Iterable<Vfs.File> getFiles() {
      return Iterables.filter(
          jar.getFiles(), file -> file.getRelativePath().startsWith("org/apache/pinot/"));
    }

    @Override
    public void close() {
      jar.close();
    }
  }
}
