package io.hiveferry.action;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What an action needs from whoever starts it. */
public final class ActionContext {
  private final Configuration configuration;
  private final Path stateFolder;
  private final String retryKey;
  private final ClassLoader classLoader;
  private final boolean dryRun;
  private final ProgressListener progress;
  private final @Nullable Map<String, String> variables;

  private ActionContext(Builder builder) {
    this.configuration = builder.configuration;
    this.stateFolder = builder.stateFolder;
    this.retryKey = builder.retryKey;
    this.classLoader = builder.classLoader;
    this.dryRun = builder.dryRun;
    this.progress = builder.progress;
    this.variables = builder.variables;
  }

  /**
   * Starts a context for a real run that reports to nobody.
   *
   * @param stateFolder outlives an attempt, and may be shared by all of one user's actions
   * @param retryKey any text that is equal for the attempts of one workflow node, and for no other
   */
  public static Builder builder(Configuration configuration, Path stateFolder, String retryKey) {
    return new Builder(configuration, stateFolder, retryKey);
  }

  /**
   * One for all of a user's actions, so that any of them can sweep up after one that was killed.
   */
  public static Path usualStateFolder(Configuration configuration) throws IOException {
    return new Path(FileSystem.get(configuration).getHomeDirectory(), ".ferry/state");
  }

  public Configuration configuration() {
    return configuration;
  }

  public Path stateFolder() {
    return stateFolder;
  }

  public String retryKey() {
    return retryKey;
  }

  public ClassLoader classLoader() {
    return classLoader;
  }

  public boolean isDryRun() {
    return dryRun;
  }

  public ProgressListener progress() {
    return progress;
  }

  Optional<Map<String, String>> variables() {
    return Optional.ofNullable(variables);
  }

  public static final class Builder {
    private final Configuration configuration;
    private final Path stateFolder;
    private final String retryKey;
    private ClassLoader classLoader = Thread.currentThread().getContextClassLoader();
    private boolean dryRun;
    private ProgressListener progress = new ProgressListener() {};
    private @Nullable Map<String, String> variables;

    private Builder(Configuration configuration, Path stateFolder, String retryKey) {
      this.configuration = configuration;
      this.stateFolder = stateFolder;
      this.retryKey = retryKey;
    }

    /** Serves {@code classpath://}, the user's classes, Hive's JDBC driver and DistCp. */
    public Builder classLoader(ClassLoader classLoader) {
      this.classLoader = classLoader;
      return this;
    }

    /** A dry run looks and reports, but changes nothing. */
    public Builder dryRun(boolean dryRun) {
      this.dryRun = dryRun;
      return this;
    }

    public Builder progress(ProgressListener progress) {
      this.progress = progress;
      return this;
    }

    /** For XML that no Oozie has evaluated: each <code>${name}</code> must be one of these. */
    public Builder variables(Map<String, String> variables) {
      this.variables = new HashMap<>(variables);
      return this;
    }

    public ActionContext build() {
      return new ActionContext(this);
    }
  }
}
