package io.hiveferry.hive.export;

import java.util.Arrays;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Makes a SELECT on an export table answer with no rows and ask no server, as Hue samples it. */
public final class NoRowsInputFormat implements InputFormat<NullWritable, NullWritable> {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) {
    return Arrays.stream(FileInputFormat.getInputPaths(job))
        .map(path -> new FileSplit(path, 0, 0, new String[0]))
        .toArray(InputSplit[]::new);
  }

  @Override
  public RecordReader<NullWritable, NullWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) {
    return new RecordReader<NullWritable, NullWritable>() {
      @Override
      public boolean next(NullWritable key, NullWritable value) {
        return false;
      }

      @Override
      public NullWritable createKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable createValue() {
        return NullWritable.get();
      }

      @Override
      public long getPos() {
        return 0;
      }

      @Override
      public float getProgress() {
        return 1;
      }

      @Override
      public void close() {}
    };
  }
}
