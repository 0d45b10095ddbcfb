package dev.stormfold.config;

import java.time.ZoneId;

/**
 * What all the steps of a job share while they are read.
 *
 * @param zone that of the job's window, in which all its times are read and shown
 */
record Context(Parameters parameters, Logic logic, ZoneId zone) {}
