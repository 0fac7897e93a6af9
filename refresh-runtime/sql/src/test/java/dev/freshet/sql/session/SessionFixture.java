package dev.freshet.sql.session;

import dev.freshet.sql.client.FileAccess;
import dev.freshet.storage.Warehouse;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a new warehouse with the table t, and two sessions on it. */
abstract class SessionFixture {
  @TempDir Path folder;
  Warehouse warehouse;
  Database database;
  TestSession sql;
  TestSession other;

  @BeforeEach
  void open() {
    warehouse = Warehouse.openOrCreate(folder.resolve("warehouse"), folder.resolve("scratch"));
    database = new Database(warehouse, folder.resolve("scratch"));
    sql = new TestSession(database, FileAccess.relativeTo(folder));
    other = new TestSession(database, FileAccess.none());
    sql.run("CREATE TABLE t (id int PRIMARY KEY, n int NOT NULL, note varchar(5))");
    sql.run("INSERT INTO t VALUES (1, 10, 'a'), (2, 20, NULL)");
  }

  @AfterEach
  void close() {
    sql.close();
    other.close();
    warehouse.close();
  }

  long version() {
    return warehouse.latest().number();
  }
}
