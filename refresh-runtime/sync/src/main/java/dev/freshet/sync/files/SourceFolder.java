package dev.freshet.sync.files;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.spec.RecordFormat;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the data files at a path. */
public final class SourceFolder {
  /** Hidden files, the markers and lock files of other programs, and editors' backups. */
  private static final Pattern NOT_DATA = Pattern.compile("(?s)[._~#].*|.*~");

  private static final String CSV = "csv|tsv|txt";
  private static final String JSON = "json|jsonl|ndjson|txt|log";
  private static final String PARQUET = "parquet|parq|pq";

  /** Passing over these would leave out data that the user meant to load. */
  private static final Pattern UNREADABLE =
      Pattern.compile("(?is).*\\.(bz2|xz|zst|zip|tgz|tar\\.gz|xlsx?|ods|avro|orc)");

  private static final Pattern OF_ANY_FORMAT =
      Pattern.compile("(?is).*\\.(gz|csv|tsv|json|jsonl|ndjson|parquet)");

  private final String path;
  private final RecordFormat format;
  private final Pattern ofThisFormat;
  private final Function<String, Path> resolver;

  public SourceFolder(String path, RecordFormat format, Function<String, Path> resolver) {
    String extensions =
        format == RecordFormat.CSV ? CSV : format == RecordFormat.PARQUET ? PARQUET : JSON;
    this.ofThisFormat = Pattern.compile("(?is)(.*\\.(" + extensions + ")|[^.]*)(\\.gz)?");
    this.format = format;
    this.path = path;
    this.resolver = resolver;
  }

  String path() {
    return path;
  }

  /** In name order. A path that names one file gives that file, whatever its name. */
  public List<SourceFile> list() throws IOException {
    Path root = resolver.apply(path);
    if (Files.isRegularFile(root)) {
      return List.of(new SourceFile(Path.of(path).getFileName().toString(), root));
    }
    List<SourceFile> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(root)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        if (!isPassedOver(name)
            && Stream.of(ofThisFormat, UNREADABLE, OF_ANY_FORMAT)
                .anyMatch(kind -> kind.matcher(name).matches())
            && Files.isRegularFile(entry)) {
          files.add(
              new SourceFile(
                  name, Files.isSymbolicLink(entry) ? resolver.apply(entry.toString()) : entry));
        }
      }
    }
    files.sort(Comparator.comparing(SourceFile::name));
    return files;
  }

  /** The file as the user would name it. */
  public String placeOf(SourceFile file) {
    Path given = Path.of(path);
    return given.endsWith(file.name()) ? path : given.resolve(file.name()).toString();
  }

  /** Whether a file or folder is hidden, or another program's own. */
  public static boolean isPassedOver(String name) {
    return NOT_DATA.matcher(name).matches();
  }

  /** Refuses a file whose name says that it holds data in another form than the folder's. */
  public void checkReadable(SourceFile file) {
    String name = file.name();
    boolean isOfAnother =
        OF_ANY_FORMAT.matcher(name.replaceFirst("(?i)\\.gz$", "")).matches()
            && !ofThisFormat.matcher(name).matches();
    if (UNREADABLE.matcher(name).matches() || isOfAnother && !placeOf(file).equals(path)) {
      throw new FreshetException(
          SqlState.FEATURE_NOT_SUPPORTED,
          "the folder is read as "
              + format
              + ", plain or gzipped: convert the file, or move it away");
    }
  }
}
