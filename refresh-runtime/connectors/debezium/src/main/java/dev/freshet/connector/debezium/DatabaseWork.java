package dev.freshet.connector.debezium;

import dev.freshet.data.error.FreshetException;
import dev.freshet.data.error.SqlState;
import dev.freshet.sync.source.Source;
import dev.freshet.sync.write.Delivery;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;

/** Work in a warehouse's transaction that also talks to the source. */
interface DatabaseWork {
  void run(Delivery delivery) throws SQLException, InterruptedException;

  static void commit(Source.Committer committer, DatabaseWork work) {
    committer.commit(
        delivery -> {
          try {
            work.run(delivery);
            return null;
          } catch (SQLException e) {
            throw new CompletionException(e);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FreshetException(SqlState.CANCELLED, "the job was stopped");
          }
        });
  }
}
