dtmc
const int room;
formula passed = ((first > 0 & second < room) ? 1 : 0);

module queues
  first : [0..room];
  second : [0..room];
  [] first < room -> 3/7 : (first'=first+1)
                   + 2/7 : (first'=first-passed) & (second'=second+passed)
                   + 2/7 : (second'=max(second-1, 0));
  [] first = room -> true;
endmodule

rewards true : 1; endrewards
label "full" = first = room;
