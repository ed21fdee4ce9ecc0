mod charts;
mod notation;
mod turns;
