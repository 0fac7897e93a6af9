package dev.freshet.cli.pipeline;

import dev.freshet.storage.folder.Layout;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;

/** Copies a warehouse's catalog. Tables' files never change, so the copy only links to them. */
final class WarehouseCopy {
  private WarehouseCopy() {}

  /** The catalog comes first, so that every file that it names is there to link. */
  static void make(Path original, Path copy) {
    try {
      Layout from = new Layout(original.toRealPath());
      mirror(from.root(), copy, Set.of(from.tables(), from.leases(), from.history()), Files::copy);
      mirror(
          from.tables(),
          new Layout(copy).tables(),
          Set.of(),
          (file, link) -> Files.createSymbolicLink(link, file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Transfer {
    void run(Path file, Path target) throws IOException;
  }

  private static void mirror(Path from, Path to, Set<Path> leftEmpty, Transfer transfer)
      throws IOException {
    Files.walkFileTree(
        from,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            Files.createDirectories(to.resolve(from.relativize(folder)));
            return leftEmpty.contains(folder)
                ? FileVisitResult.SKIP_SUBTREE
                : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            try {
              transfer.run(file, to.resolve(from.relativize(file)));
              return FileVisitResult.CONTINUE;
            } catch (IOException e) {
              return visitFileFailed(file, e);
            }
          }

          /** Upkeep removes only files that no current version needs. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException failure)
              throws IOException {
            if (failure instanceof NoSuchFileException) {
              return FileVisitResult.CONTINUE;
            }
            throw failure;
          }
        });
  }
}
