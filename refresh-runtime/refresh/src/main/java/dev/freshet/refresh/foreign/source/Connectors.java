package dev.freshet.refresh.foreign.source;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/** Finds services in the jars that a process opens only if it reads a foreign table. */
public final class Connectors {
  private static final ClassLoader LOADER = loader(System.getProperty("freshet.connectors"));

  private Connectors() {}

  public static <T> Stream<T> providers(Class<T> service) {
    return ServiceLoader.load(service, LOADER).stream().map(ServiceLoader.Provider::get);
  }

  public static ForeignSource open(String wrapper, Address address) {
    return providers(ForeignConnector.class)
        .filter(connector -> connector.wrapper().equals(wrapper))
        .findFirst()
        .orElseThrow(
            () ->
                new FreshetException(
                    SqlState.FEATURE_NOT_SUPPORTED, "the connector for " + wrapper + " is missing"))
        .open(address);
  }

  private static ClassLoader loader(String folder) {
    ClassLoader parent = Connectors.class.getClassLoader();
    if (folder == null) {
      return parent;
    }
    List<URL> jars = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of(folder), "*.jar")) {
      for (Path jar : files) {
        jars.add(jar.toUri().toURL());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    jars.sort(Comparator.comparing(URL::toString));
    return new URLClassLoader(jars.toArray(new URL[0]), parent);
  }
}
