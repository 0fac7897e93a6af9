package dev.freshet.storage.rocks;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLConnection;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.Set;
import java.util.zip.CRC32;
import org.rocksdb.NativeLibraryLoader;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/**
 * Loads RocksDB's native code from a copy kept in scratch space. RocksDB's own loader unpacks it on
 * every start, into a temporary folder that may be read-only, and leaves it there when killed.
 */
final class NativeLibrary {
  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private static boolean loaded;

  private NativeLibrary() {}

  /**
   * Loads the library, once.
   *
   * @param ownFolder a folder that this process made, and that no other user can write
   */
  static synchronized void load(Path scratch, Path ownFolder) throws IOException {
    if (loaded) {
      return;
    }
    try {
      System.load(unpack(scratch, ownFolder).toAbsolutePath().toString());
      // The loader has no public way to learn that the library is already there.
      Field initialized = NativeLibraryLoader.class.getDeclaredField("initialized");
      initialized.setAccessible(true);
      initialized.setBoolean(null, true);
      RocksDB.loadLibrary();
    } catch (ReflectiveOperationException | UnsatisfiedLinkError e) {
      throw new IOException("cannot load RocksDB from " + scratch + ": " + e.getMessage(), e);
    }
    loaded = true;
  }

  /** The kept copy, written anew unless it has the checksum that the jar records. */
  static Path unpack(Path scratch, Path ownFolder) throws IOException {
    String name = Environment.getJniLibraryFileName("rocksdb");
    URL resource = NativeLibraryLoader.class.getResource("/" + name);
    URLConnection packed = resource == null ? null : resource.openConnection();
    if (!(packed instanceof JarURLConnection)) {
      throw new IOException("RocksDB's jar has no " + name + " for this platform");
    }
    long checksum = ((JarURLConnection) packed).getJarEntry().getCrc();
    Path library = keptFolder(scratch, ownFolder).resolve(Long.toHexString(checksum) + "-" + name);
    if (!Files.isRegularFile(library) || checksum(library) != checksum) {
      Path partial = ownFolder.resolve("unpacking");
      try (InputStream bytes = packed.getInputStream()) {
        Files.copy(bytes, partial, StandardCopyOption.REPLACE_EXISTING);
      }
      Files.move(partial, library, StandardCopyOption.ATOMIC_MOVE);
    }
    return library;
  }

  /** This user's lasting folder; or, if others could put code there, the process's own. */
  private static Path keptFolder(Path scratch, Path ownFolder) throws IOException {
    UserPrincipal user = Files.getOwner(ownFolder);
    Path kept = scratch.resolve("freshet-native-" + Files.getAttribute(ownFolder, "unix:uid"));
    if (Files.notExists(kept, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(kept, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
    }
    PosixFileAttributes found =
        Files.readAttributes(kept, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    return found.isDirectory()
            && found.owner().equals(user)
            && found.permissions().equals(OWNER_ONLY)
        ? kept
        : ownFolder;
  }

  private static long checksum(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      CRC32 checksum = new CRC32();
      checksum.update(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
      return checksum.getValue();
    }
  }
}
