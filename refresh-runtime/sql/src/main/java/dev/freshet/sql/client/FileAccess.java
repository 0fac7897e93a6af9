package dev.freshet.sql.client;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.ImportFolder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** Which of the process's files a session's COPY statements may name. */
public abstract class FileAccess {
  private static final String ADVICE = ": use psql's \\copy, or COPY with STDIN or STDOUT";

  private FileAccess() {}

  public abstract Path toRead(String name);

  public abstract Path toWrite(String name);

  /** A path as it must be stored to mean the same in the other processes of the warehouse. */
  public String toStore(String name) {
    return name;
  }

  /** Any file, for someone who runs the process. Relative names start at the folder. */
  public static FileAccess relativeTo(Path folder) {
    return new FileAccess() {
      @Override
      public Path toRead(String name) {
        return resolve(folder, name);
      }

      @Override
      public Path toWrite(String name) {
        return resolve(folder, name);
      }

      @Override
      public String toStore(String name) {
        return name.isEmpty()
            ? name
            : resolve(folder, name).toAbsolutePath().normalize().toString();
      }
    };
  }

  /** Only reading, and only inside the folder, wherever links lead. */
  public static FileAccess readingInside(Path folder) {
    return new FileAccess() {
      @Override
      public Path toRead(String name) {
        return ImportFolder.confinedTo(folder).resolve(name);
      }

      @Override
      public Path toWrite(String name) {
        return none().toWrite(name);
      }
    };
  }

  public static FileAccess none() {
    return new FileAccess() {
      @Override
      public Path toRead(String name) {
        throw refusal("this server has no import folder to read \"" + name + "\" from");
      }

      @Override
      public Path toWrite(String name) {
        throw refusal("this server does not write files");
      }
    };
  }

  private static Path resolve(Path folder, String name) {
    try {
      return folder.resolve(name);
    } catch (InvalidPathException e) {
      throw new FreshetException(SqlState.UNDEFINED_FILE, "invalid file name: " + e.getReason(), e);
    }
  }

  private static FreshetException refusal(String reason) {
    return new FreshetException(SqlState.INSUFFICIENT_PRIVILEGE, reason + ADVICE);
  }
}
