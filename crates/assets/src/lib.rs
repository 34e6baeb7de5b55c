//! Clutch's asset pipeline: import, quantise and pack PlayStation art.
