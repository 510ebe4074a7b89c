dtmc
const int n;

module albums
  a : [0..n];
  b : [0..n];
  c : [0..n];
  [] true -> (n-a)/(2*n) : (a'=min(a+1, n)) + (n-b)/(3*n) : (b'=min(b+1, n)) + (n-c)/(6*n) : (c'=min(c+1, n))
           + (3*a+2*b+c)/(6*n) : true;
endmodule

rewards true : 1; endrewards
label "full" = a = n & b = n & c = n;
