package io.hiveferry.sandbox.hive.child;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.hive.jdbc.HiveDriver;
import org.jspecify.annotations.Nullable;

/** A session through Hive's JDBC driver: the path that Beeline and Hue take. */
final class JdbcSession implements Session {
  /** With no host, the driver runs HiveServer2's services in this process and opens no port. */
  private static final String EMBEDDED_URL = "jdbc:hive2://";

  private final Connection connection;

  JdbcSession(String url, String user) throws SQLException {
    Properties login = new Properties();
    login.setProperty("user", user.isEmpty() ? System.getProperty("user.name") : user);
    connection = new HiveDriver().connect(url.isEmpty() ? EMBEDDED_URL : url, login);
  }

  @Override
  public Statement createStatement() throws SQLException {
    return new JdbcStatement(connection.createStatement());
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static final class JdbcStatement implements Statement {
    private final java.sql.Statement statement;
    private final List<String> columns = new ArrayList<>();
    private @Nullable ResultSet rows;

    JdbcStatement(java.sql.Statement statement) {
      this.statement = statement;
    }

    @Override
    public List<String> execute(String sql) throws SQLException {
      if (statement.execute(sql)) {
        rows = statement.getResultSet();
        ResultSetMetaData metaData = rows.getMetaData();
        for (int column = 1; column <= metaData.getColumnCount(); column++) {
          columns.add(metaData.getColumnLabel(column));
        }
      }
      return columns;
    }

    @Override
    public boolean readRow(List<@Nullable String> values) throws SQLException {
      if (rows == null || !rows.next()) {
        return false;
      }
      for (int column = 1; column <= columns.size(); column++) {
        values.add(rows.getString(column));
      }
      return true;
    }

    @Override
    public void cancel() throws SQLException {
      statement.cancel();
    }

    @Override
    public void close() throws SQLException {
      statement.close();
    }
  }
}
