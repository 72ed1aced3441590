package io.hiveferry.hive.export;

import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapred.InputFormat;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/** Makes a SELECT on an export table answer with no rows and ask no server, as Hue samples it. */
public final class NoRowsInputFormat implements InputFormat<NullWritable, NullWritable> {
  @Override
  public InputSplit[] getSplits(JobConf job, int wanted) {
    return new InputSplit[0];
  }

  @Override
  public RecordReader<NullWritable, NullWritable> getRecordReader(
      InputSplit split, JobConf job, Reporter reporter) {
    throw new IllegalArgumentException("An export table has no splits");
  }
}
