package dev.freshet.connector.iceberg;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.refresh.foreign.source.Address;
import java.nio.file.Path;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/**
 * Finds the files that metadata names in a folder which its writers may see under another name. It
 * opens nothing outside that folder, whatever the metadata says.
 */
final class MountedFiles implements FileIO {
  private static final long serialVersionUID = 1;

  private final transient Address address;
  private final String prefix;
  private final String folder;

  MountedFiles(Address address, String location, String folder) {
    this.address = address;
    this.folder = folder;
    prefix = plain(location).replaceFirst("/*$", "/");
  }

  private static String plain(String location) {
    return location.replaceFirst("^file:/+", "/").replaceAll("/+", "/");
  }

  Path pathOf(CharSequence location) {
    String plain = plain(location.toString());
    if (!plain.startsWith(prefix) || plain.contains("/../")) {
      throw new FreshetException(
          SqlState.INSUFFICIENT_PRIVILEGE,
          "its file " + location + " is outside " + prefix + ", which is the server's location");
    }
    return address.resolve(folder + "/" + plain.substring(prefix.length()));
  }

  @Override
  public InputFile newInputFile(String location) {
    return org.apache.iceberg.Files.localInput(pathOf(location).toFile());
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw new UnsupportedOperationException("a foreign table is only read");
  }

  @Override
  public void deleteFile(String location) {
    throw new UnsupportedOperationException("a foreign table is only read");
  }
}
